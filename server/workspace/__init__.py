"""One person plays every seat of a match that is never stored: in `game dev`, or in a trial.

It may import `http` and what lies below that.
"""
