"""The slow parts of making a round, which are done before its one command: pairing and set-up.

It may import `games` and what lies below that.
"""
