"""Seeded random numbers that are the same in both runtimes (the Mulberry32 generator)."""

_MASK = 0xFFFFFFFF


class Random:
    def __init__(self, seed: int) -> None:
        self.state = seed & _MASK

    def real(self) -> float:
        """A number from 0 up to, but not including, 1."""
        self.state = mixed = (self.state + 0x6D2B79F5) & _MASK
        mixed = ((mixed ^ mixed >> 15) * (mixed | 1)) & _MASK
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & _MASK
        return (mixed ^ mixed >> 14) / 2**32

    def between(self, low: int, high: int) -> int:
        """An integer with both ends included."""
        return low + int(self.real() * (high - low + 1))
