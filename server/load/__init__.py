"""`tableside load`: bots that play over the real protocol, to learn what a machine holds.

Being a client, it needs only `api_client` and `protocol`.
"""
