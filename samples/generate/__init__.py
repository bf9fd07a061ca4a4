"""Draws and synthesises the sample games' assets, so that none needs a third-party licence."""
