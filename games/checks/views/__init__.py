"""Whether a browser can draw what a game shows, and a player can reach every move in it."""
