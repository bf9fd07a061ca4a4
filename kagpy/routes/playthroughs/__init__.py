"""`kagpy test`: ways through the story that an author keeps."""
