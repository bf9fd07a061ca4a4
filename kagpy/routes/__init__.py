"""What an author asks of a whole story: its routes, scenes, size and playthroughs."""
