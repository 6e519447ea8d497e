"""Night Watch: hidden roles, a phase in which nobody can tell who acts, and seats that are out."""
