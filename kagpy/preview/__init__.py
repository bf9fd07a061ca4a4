"""Plays a story in the terminal: `app` on a full screen, or `plain` when there is none."""
