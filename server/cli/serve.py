"""`tableside serve`."""

import os
import socket
import sys
import time
from contextlib import suppress
from functools import cache, partial
from ipaddress import ip_network
from typing import get_args
from urllib.parse import urlsplit

import click
import structlog
from msgspec.structs import replace

from protocol.uploads import CodeFrom
from rooms.events.demo import FOR_A_ROOM, open_demo
from rooms.people import accounts
from rooms.records import Event
from server import serving
from server.cli.store.opening import (
    data_option,
    inspect_store,
    on_store,
    store_settings,
    unused_stores,
)
from server.games import bundled
from server.http import addresses, qr
from server.monitoring import logs
from server.routes.pages.accounts import demo_path, setup_path
from server.settings import ServerSettings
from server.worker import Worker
from state.store import FailingOver

FAILOVER_SECONDS = 20
"""How long a start waits for a primary and its replicas."""
RETRY_SECONDS = 0.5

log = structlog.get_logger()


def _read_public_url(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if not typed:
        return None
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        reachable = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if reachable and not (url.query or url.fragment):
            return url.geturl().rstrip("/")
    raise click.BadParameter("it must look like https://games.example.org")


def _read_proxies(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> tuple[str, ...]:
    try:
        names = " ".join(typed).replace(",", " ").split()
        return tuple(str(ip_network(name, strict=False)) for name in names)
    except ValueError as error:
        raise click.BadParameter(f"{error}. It must look like 127.0.0.1 or 10.0.0.0/8") from None


@click.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    envvar="PORT",
    default=8000,
    show_default=True,
    help="Also read from PORT. 0 takes any free port.",
)
@data_option
@click.option(
    "--workers", type=click.IntRange(1), default=1, help="Processes. More than one needs REDIS_URL."
)
@click.option(
    "--replicas",
    type=click.IntRange(0),
    envvar="TABLESIDE_REPLICAS",
    default=0,
    show_default=True,
    help="Acknowledge a command only once this many Redis replicas have it. "
    "Also read from TABLESIDE_REPLICAS.",
)
@click.option(
    "--public-url",
    envvar="TABLESIDE_PUBLIC_URL",
    callback=_read_public_url,
    help="The address that phones use, if it is not this computer's own.",
)
@click.option(
    "--trusted-proxy",
    "trusted_proxies",
    metavar="ADDRESS",
    multiple=True,
    envvar="TABLESIDE_TRUSTED_PROXY",
    callback=_read_proxies,
    help="The address or network of a proxy whose X-Forwarded headers are believed. Repeatable.",
)
@click.option(
    "--code-from",
    type=click.Choice(get_args(CodeFrom)),
    envvar="TABLESIDE_CODE_FROM",
    default="nobody",
    show_default=True,
    help="Who may upload a game's code, which then runs in the sandbox. "
    "Also read from TABLESIDE_CODE_FROM.",
)
@click.option("--demo", is_flag=True, help="Open sample events, with bots in the spare seats.")
def serve(
    host: str,
    port: int,
    data: str,
    workers: int,
    replicas: int,
    public_url: str | None,
    trusted_proxies: tuple[str, ...],
    code_from: CodeFrom,
    demo: bool,
) -> None:
    """Serve the pages, the API and the socket."""
    settings = store_settings(data)
    if workers > 1 and not settings.redis_url:
        raise click.UsageError(
            "The embedded store serves from one process. Set REDIS_URL for more."
        )
    if replicas and not settings.redis_url:
        raise click.UsageError("The embedded store has no replicas. Set REDIS_URL for --replicas.")
    with _listen(host, port) as listener:
        settings = replace(
            settings,
            replicas=replicas,
            host=host,
            port=listener.getsockname()[1],
            public_url=public_url,
            admin_token=os.environ.get("TABLESIDE_ADMIN_TOKEN", "").strip() or None,
            metrics_token=os.environ.get("TABLESIDE_METRICS_TOKEN", "").strip() or None,
            trusted_proxies=trusted_proxies,
            code_from=code_from,
            demo=demo,
        )
        click.echo(_prepare_store(settings).encode())
        serving.run(settings, listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    # Before anything is printed, so that a link is never shown for a server that cannot start.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=serving.BACKLOG)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error.strerror}. See --host and --port."
        ) from None
    # Without uvloop nothing else sets this, and a snapshot would wait behind the `ok` before it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _prepare_store(settings: ServerSettings) -> str:
    """Check and prepare the store, waiting out a failover, and return the greeting."""
    deadline = time.monotonic() + FAILOVER_SECONDS
    logs.configure()
    warn_once = cache(log.warning)
    while True:
        try:
            for warning in [*unused_stores(settings), *inspect_store(settings, serving=True)]:
                warn_once(warning)
            return on_store(settings, partial(_prepare, settings))
        except click.ClickException as error:
            if not isinstance(error.__cause__, FailingOver) or time.monotonic() > deadline:
                raise
            warn_once(f"Waiting up to {FAILOVER_SECONDS} s for a failover. {error.__cause__}")
            time.sleep(RETRY_SECONDS)


async def _prepare(settings: ServerSettings, worker: Worker) -> str:
    """Make the store ready, and say where to go next."""
    await worker.run(bundled.publish)
    site = await worker.run(accounts.open_site)
    if settings.code_from != "nobody" and (trouble := await worker.engines.pool.sandbox_trouble()):
        log.warning(f"Uploaded code will be refused: {trouble}. See docs/sandbox.md.")
    address = addresses.for_phones(settings)
    lines = ["", f"Tableside is serving at {address}"]
    if addresses.is_local(address):
        lines += ["Phones cannot reach this address. See --host and --public-url."]
    lines += [f"Its data is in {settings.place}"]
    if not site.has_admin:
        lines += ["", "Create the first admin (this link works once):"]
        lines += [f"  {address}{setup_path(site.secret)}"]
    if settings.demo:
        event = await worker.run(open_demo)
        join = _first_table(address, event)
        lines += ["", "Run the demo event:", f"  {address}{demo_path(site.secret, event.id)}"]
        lines += ["", "Take a seat, in a browser or by scanning the code below:", f"  {join}"]
        lines += ["", "Or play a game for a whole room. Each has an event, with a big screen:"]
        for sample in FOR_A_ROOM:
            room = await worker.run(partial(open_demo, sample=sample))
            lines += [f"  {_first_table(address, room)}  {room.name}"]
        # Windows's older console shows the codes for colours as text, and is dark anyway.
        lines += ["", qr.text(join, colours=sys.stdout.isatty() and os.name != "nt")]
    return "\n".join([*lines, ""])


def _first_table(address: str, event: Event) -> str:
    return f"{address}/t/{next(iter(event.tables.values()))}"
