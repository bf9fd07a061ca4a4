"""What the story's script can do to its course, worked out without playing it."""
