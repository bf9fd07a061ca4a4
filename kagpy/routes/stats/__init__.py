"""`kagpy stats`: how much there is to read."""
