"""Below the app: accepting a connection, and reading requests from it within limits.

It imports nothing from the rest of `http`.
"""
