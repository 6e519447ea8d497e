"""An event with rounds: its entrants, placing them, their results and the standings.

It may import `lobby` and what lies below that.
"""
