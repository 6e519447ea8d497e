"""Whether a game keeps its side of the kit: its methods, turns, clock, state and tallies."""
