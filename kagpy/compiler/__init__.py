"""Turns a project of scripts into a Story."""
