"""Writes a Godot project, and finds and runs Godot."""
