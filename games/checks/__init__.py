"""Plays a game many times over, to find what is wrong with it before its players do.

It may import `autoplay`, `runtime` and `kit`.
"""
