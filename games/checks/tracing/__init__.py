"""Finds the way through a state, a view or a game's code: to a part, a secret or a line.

The other checks are built on it, and it imports none of them.
"""
