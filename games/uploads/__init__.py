"""Turns what somebody has uploaded into a version's files. None of their code is run here.

It may import `runtime` and `sheets`.
"""
