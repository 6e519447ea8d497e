"""Finds leaks: changes what a viewer may not know, and looks whether what they are sent changes.

`positions` does so between moves, and `refusals` for what is typed. The others take a step again,
in a world that differs a little.
"""
