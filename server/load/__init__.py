"""`tableside load`: bots that play over the real protocol, to learn what a machine holds."""
