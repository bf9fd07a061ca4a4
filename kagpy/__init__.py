"""Write a visual novel in KAG tags, preview it in a terminal, and export it to Godot 4."""
