"""Records with revisions, atomic commits, logs, indexes and notices. It knows no table or game."""
