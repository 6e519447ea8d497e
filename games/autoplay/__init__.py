"""Matches that nobody plays: who moves, what they type, when time runs out, and who comes late.

The checks, simulations and tests all play this way. It may import `runtime` and `kit`.
"""
