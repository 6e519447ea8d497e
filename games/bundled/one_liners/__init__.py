"""One-Liners: typed moves, a clock, hidden authors and a big screen."""
