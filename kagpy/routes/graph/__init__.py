"""`kagpy graph`: the flow between scenes."""
