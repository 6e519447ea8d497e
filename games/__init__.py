"""The kit that designers import, the code that runs a game, and the bundled games."""
