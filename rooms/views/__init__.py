"""Who may watch each topic, and what its snapshot holds. Nothing here changes a record.

It may import `playtest`, `catalog` and what lies below them.
"""
