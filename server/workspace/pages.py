"""The workspace's page, and those of its frames, which are empty until the workspace feeds them."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from rooms.people.callers import Caller
from server.http.middleware.security import HEADERS
from server.http.rendering import Viewer, render_for

# Each seat is a frame, so that it has a phone's viewport and board modules of its own.
POLICY = HEADERS["content-security-policy"].replace(
    "frame-ancestors 'none'", "frame-ancestors 'self'; frame-src 'self'"
)

_FRAMES = {"/seats/{seat:int}": "phone", "/public": "phone", "/screen": "screen"}


def workspace(request: Request, path: str, title: str, **trial: object) -> Response:
    """Its socket and its frames are under `path`."""
    return _render(
        request, {"shows": "workspace", "title": title, "path": path, "trial": trial or None}
    )


def frame_routes(path: str) -> list[Route]:
    return [Route(path + frame, partial(_frame, shows)) for frame, shows in _FRAMES.items()]


def _frame(shows: str, request: Request) -> Response:
    return _render(request, {"shows": shows, "hosted": True})


def _render(request: Request, data: dict[str, object]) -> Response:
    response = render_for(Viewer(Caller(), []), request, "workspace.html", data)
    response.headers["content-security-policy"] = POLICY
    return response
