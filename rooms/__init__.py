"""The rules of events, tables, groups and matches, as pure functions. No I/O, no clock.

A command is a function that takes a `Draft`, reads records from it and puts new ones into it, or
raises a `Refusal`. It may be run several times before one run is committed.
"""
