"""The VNLE graph: its model, reader, writer and validator. docs/story-format.md has the format."""
