"""From a template and its values to a page."""

import asyncio
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from secrets import token_urlsafe
from typing import Any, NamedTuple

import jinja2
import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

import web
from protocol.steps import CROWD
from rooms.core.draft import Draft
from rooms.people import rights
from rooms.people.callers import Caller
from rooms.playtest.outcomes import counted_with
from rooms.records import Event
from server.http import addresses
from server.http.context import settings_of
from server.http.sign_ins import run_as_caller
from server.i18n import languages
from server.i18n.languages import language_of
from server.i18n.script_messages import messages_for

PARTS_A_TURN = 50

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(web.ROOT / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
# Jinja would sort the keys, and with them a game's options.
_templates.policies["json.dumps_kwargs"] = {}
# What a template or a route may leave unset.
_templates.globals.update(styles=[], script=None, body_class="", current=None)
_templates.globals.update(
    new_key=partial(token_urlsafe, 12), counted_with=counted_with, crowd=CROWD
)


class Viewer(NamedTuple):
    """What the frame around every page shows."""

    caller: Caller
    events: list[Event]


class Page(NamedTuple):
    template: str
    data: dict[str, Any]
    values: dict[str, Any]


async def render_page(request: Request, page: Page) -> Response:
    return await render(request, page.template, page.data, **page.values)


async def render(
    request: Request, template: str, data: dict[str, Any] | None = None, /, **values: Any
) -> Response:
    """Render a page for its caller. `values` are for the template, and `data` for its scripts."""
    parts = _parts(await run_as_caller(request, _viewer), request, template, data, values)
    html = []
    # A long page, such as a report, would keep every table waiting.
    while some := list(islice(parts, PARTS_A_TURN)):
        html += some
        if len(some) == PARTS_A_TURN:
            await asyncio.sleep(0)
    return HTMLResponse("".join(html), values.get("status", 200))


def render_for(
    viewer: Viewer,
    request: Request,
    template: str,
    data: dict[str, Any] | None = None,
    /,
    status: int = 200,
    **values: Any,
) -> Response:
    """The same for a viewer who is known already, without asking the store."""
    return HTMLResponse("".join(_parts(viewer, request, template, data, values)), status)


def _parts(
    viewer: Viewer,
    request: Request,
    template: str,
    data: dict[str, Any] | None,
    values: dict[str, Any],
) -> Iterator[str]:
    language = language_of(request)
    root = settings_of(request).root
    return _templates.get_template(template).generate(
        _=language.gettext,
        ngettext=language.ngettext,
        language=language.code,
        languages=languages.available().values(),
        messages_for=partial(messages_for, language=language),
        root=root,
        here=current_path(request),
        caller=viewer.caller,
        own_events=viewer.events,
        data=msgspec.to_builtins({"root": root, **(data or {})}),
        **values,
    )


def current_path(request: Request) -> str:
    """The path and query of this page, without the prefix."""
    path: str = request.scope["path"].removeprefix(settings_of(request).root)
    query = request.scope["query_string"].decode("latin-1")
    return f"{path}?{query}" if query else path


def next_path(request: Request) -> str:
    """Where to go afterwards: a path on this server, never another site."""
    path = request.query_params.get("next", "")
    return path if re.fullmatch(r"/(\w[\w/?=&%+.-]*)?", path, re.ASCII) else "/"


def address_data(request: Request) -> dict[str, Any]:
    """The address for phones and whether they can reach it, for a page that shows it."""
    address = phone_address(request)
    return {"address": address, "unreachable": addresses.is_local(address)}


def phone_address(request: Request) -> str:
    url = request.base_url
    opened_at = addresses.canonical_origin(f"{url.scheme}://{url.netloc}") + url.path.rstrip("/")
    return addresses.for_phones(settings_of(request), opened_at)


def _viewer(draft: Draft, caller: Caller) -> Viewer:
    return Viewer(caller, rights.own_events(draft, caller.account) if caller.account else [])
