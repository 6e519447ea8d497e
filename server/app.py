"""The Starlette app."""

import gc
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount

from protocol.errors import Code, Refusal, TooFast
from rooms.people.callers import Caller
from server.commands import refusals
from server.games import bundled, scratch
from server.http import responses
from server.http.assets import Assets
from server.http.middleware.compression import CompressionMiddleware
from server.http.middleware.security import SecurityMiddleware
from server.http.middleware.sharing import SharingMiddleware
from server.http.rendering import Viewer, current_path, render_for
from server.http.responses import json_response, redirect
from server.i18n.languages import language_of
from server.monitoring import logs
from server.realtime.shares import Shares
from server.routes import api, pages
from server.settings import ServerSettings
from server.worker import Worker
from server.workspace.trials import Trials
from state.store import StoreUnavailable

SETTINGS_VARIABLE = "TABLESIDE_WORKER_SETTINGS"
"""How `tableside serve` hands its settings to the workers that it starts."""


def create_app(settings: ServerSettings, worker: Worker) -> Starlette:
    shares = Shares()

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[dict[str, Shares]]:
        try:
            async with worker.running(on_failure=_die):
                await worker.run(bundled.publish)
                # uvicorn hands this to each connection.
                yield {"shares": shares}
        except StoreUnavailable:
            # uvicorn would take this for a broken app, and stop the other workers too.
            _die()

    app = Starlette(
        # Routes are tried in order, and most of a hall's requests are for assets.
        routes=[Mount("/static", Assets()), *api.routes, *pages.routes],
        middleware=[
            Middleware(SharingMiddleware, shares),
            Middleware(SecurityMiddleware, settings),
            Middleware(CompressionMiddleware),
        ],
        exception_handlers=dict.fromkeys(
            [Refusal, StoreUnavailable, HTTPException, Exception], _refuse
        ),
        lifespan=lifespan,
    )
    app.state.settings = settings
    app.state.worker = worker
    app.state.trials = Trials(worker.engines.step)
    return app


def app_from_environment() -> Starlette:
    logs.configure()
    scratch.clear_abandoned()
    settings = msgspec.json.decode(os.environ[SETTINGS_VARIABLE], type=ServerSettings)
    app = create_app(settings, Worker(settings.open_store()))
    # Objects here die with their batch or live as long as a socket, and nearly none is in a cycle.
    # At its defaults the collector would walk them all, again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 2)
    return app


def _die() -> None:
    """Exit at once, as a worker may at any moment. Whatever started it starts another."""
    os._exit(1)


async def _refuse(request: Request, error: Exception) -> Response:
    response = _refusal_response(request, error)
    if isinstance(error, TooFast):
        response.headers["retry-after"] = str(error.seconds)
    return response


def _refusal_response(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == 405:
        refusal, status = Refusal(Code.INVALID, "This address does not take that method."), 405
    elif isinstance(error, HTTPException):
        refusal, status = Refusal(Code.NOT_FOUND, "There is no such page."), error.status_code
    else:
        refusal = refusals.from_error(error)
        status = responses.refusal_status(refusal)
    message = language_of(request).explain(refusal)
    path = current_path(request)
    if path.startswith(("/api/", "/healthz", "/metrics")):
        return json_response({"code": refusal.code, "message": message}, status)
    if refusal.code == Code.SIGN_IN_REQUIRED:
        return redirect(request, f"/sign-in?{urlencode({'next': path})}")
    # Without asking the store who is looking, since the store may be what failed.
    return render_for(
        Viewer(Caller(), []),
        request,
        "error.html",
        message=message,
        code=refusal.code,
        status=status,
    )
