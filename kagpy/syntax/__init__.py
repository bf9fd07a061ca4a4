"""Turns text into labels, tags and messages, and script into syntax trees."""
