"""Finding and opening the store, and the commands that look after what is in it.

It imports nothing from the rest of `cli`.
"""
