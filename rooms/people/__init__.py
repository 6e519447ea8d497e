"""Guests, accounts, helpers and admins: signing in, rights, rates, and moving to another device.

It may import `core` and what lies below that.
"""
