"""The Starlette app, its sockets, the command runner and the CLI."""
