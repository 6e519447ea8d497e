"""`tableside serve`."""

import os
import socket
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import click
import msgspec
import uvicorn
from msgspec.structs import replace
from uvicorn.supervisors import Multiprocess

from rooms import accounts
from rooms.demo import open_demo
from server import addresses, bundled, qr
from server.app import SETTINGS_VARIABLE
from server.cli.stores import data_option, on_store, store_settings
from server.routes.account_pages import demo_path, setup_path
from server.settings import Settings
from server.worker import Worker

HARD_FRAME_LIMIT = 1024 * 1024
"""A frame past the protocol's limit gets an error. One past this is not even read."""

SHUTDOWN_SECONDS = 3
BACKLOG = 2048


def _read_public_url(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if not typed:
        return None
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        reachable = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if reachable and not (url.query or url.fragment):
            return url.geturl().rstrip("/")
    raise click.BadParameter("it must look like https://games.example.org")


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
    "--public-url",
    envvar="TABLESIDE_PUBLIC_URL",
    callback=_read_public_url,
    help="The address that phones use, if it is not this computer's own.",
)
@click.option("--demo", is_flag=True, help="Open a sample event, with bots in the spare seats.")
def serve(
    host: str, port: int, data: str, workers: int, public_url: str | None, demo: bool
) -> None:
    """Serve the pages, the API and the socket."""
    settings = store_settings(data)
    if workers > 1 and not settings.redis_url:
        raise click.UsageError(
            "The embedded store serves from one process. Set REDIS_URL for more."
        )
    with _listen(host, port) as listener:
        settings = replace(
            settings,
            host=host,
            port=listener.getsockname()[1],
            public_url=public_url,
            admin_token=os.environ.get("TABLESIDE_ADMIN_TOKEN", "").strip() or None,
            demo=demo,
        )
        greeting = on_store(settings, partial(_prepare, settings))
        click.echo(greeting.encode())
        _run_workers(settings, listener, workers)


def _listen(host: str, port: int) -> socket.socket:
    # Before anything is printed, so that a link is never shown for a server that cannot start.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error.strerror}. See --host and --port."
        ) from None
    # Without uvloop nothing else sets this, and a snapshot would wait behind the `ok` before it.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _prepare(settings: Settings, worker: Worker) -> str:
    """Make the store ready, and say where to go next."""
    await worker.run(bundled.publish)
    site = await worker.run(accounts.open_site)
    address = addresses.for_phones(settings)
    lines = ["", f"Tableside is serving at {address}"]
    if addresses.is_local(address):
        lines += ["Phones cannot reach this address. See --host and --public-url."]
    lines += [f"Its data is in {'Redis' if settings.redis_url else settings.data}"]
    if not site.has_admin:
        lines += ["", "Create the first admin (this link works once):"]
        lines += [f"  {address}{setup_path(site.secret)}"]
    if settings.demo:
        event = await worker.run(open_demo)
        join = f"{address}/t/{next(iter(event.tables.values()))}"
        lines += ["", "Run the demo event:", f"  {address}{demo_path(site.secret, event.id)}"]
        lines += ["", "Take a seat, in a browser or by scanning the code:", f"  {join}"]
        lines += ["", qr.text(join)]
    return "\n".join([*lines, ""])


def _run_workers(settings: Settings, listener: socket.socket, workers: int) -> None:
    os.environ[SETTINGS_VARIABLE] = msgspec.json.encode(settings).decode()
    config = uvicorn.Config(
        "server.app:app_from_environment",
        factory=True,
        workers=workers,
        backlog=BACKLOG,
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws_max_size=HARD_FRAME_LIMIT,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])
