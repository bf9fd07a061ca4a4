"""Plays a story. godot_addon/runtime is its twin, file for file: change both together."""
