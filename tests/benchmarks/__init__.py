"""Times compiling and playing a synthetic story. See docs/speed.md."""
