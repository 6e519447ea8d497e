"""A table for any card game, whose rules the players apply themselves."""
