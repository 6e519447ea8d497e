"""The routes that programs call: the JSON API, the socket, health and metrics.

It may import `http` and what lies below that.
"""

from server.routes.api import (
    designs,
    events,
    games,
    monitoring,
    people,
    replays,
    rounds,
    seats,
    session_zero,
    socket,
    tokens,
    uploads,
)

# Routes are tried in order, and a crowd asks for seats and sockets.
routes = [
    *socket.routes,
    *seats.routes,
    *events.routes,
    *rounds.routes,
    *session_zero.routes,
    *games.routes,
    *uploads.routes,
    *tokens.routes,
    *designs.routes,
    *replays.routes,
    *monitoring.routes,
    *people.routes,
]
