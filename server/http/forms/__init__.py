"""The fields of an event's forms, made from the declarations of settings and of a game's options.

It imports nothing from the rest of `http`.
"""
