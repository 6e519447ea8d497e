"""What the commands that work on the store have in common."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from protocol.errors import Refusal
from server.cli.store import data_folder, redis_url
from server.i18n import languages
from server.monitoring import logs
from server.settings import ServerSettings
from server.storage.formats import NewerFormat
from server.worker import Worker
from state.redis_errors import is_untrusted
from state.store import Store, StoreUnavailable

T = TypeVar("T")

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True),
    envvar="TABLESIDE_DATA",
    # So that --help names the folder that is used, whatever chose it.
    default=os.environ.get("TABLESIDE_DATA") or str(data_folder.default()),
    show_default=True,
    help="The folder of the embedded store. Also read from TABLESIDE_DATA. Unused with REDIS_URL.",
)


def store_settings(data: str) -> ServerSettings:
    return ServerSettings(data=data, redis_url=redis_url.from_environment())


def announce_store(data: str) -> ServerSettings:
    """Like `store_settings`, and say on standard error which store that is."""
    settings = store_settings(data)
    if settings.redis_url or settings.database.exists():
        click.echo(f"Using the store in {settings.place}", err=True)
    else:
        click.echo(f"There is no store yet in {settings.place}", err=True)
        click.echo("To reach a server's store, use the same --data or REDIS_URL as it.", err=True)
    for warning in unused_stores(settings):
        click.echo(warning, err=True)
    return settings


def unused_stores(settings: ServerSettings) -> list[str]:
    """A warning for each store that the default folder was chosen over."""
    source = click.get_current_context().get_parameter_source("data")
    if settings.redis_url or source is not ParameterSource.DEFAULT:
        return []
    return [
        f"There is another store in {folder}. To use that one, name it with --data."
        for folder in data_folder.with_stores()[1:]
    ]


def on_store(settings: ServerSettings, work: Callable[[Worker], Awaitable[T]]) -> T:
    """Do some work beside any running server, and turn what can go wrong into a plain message."""

    async def run() -> T:
        worker = Worker(settings.open_store())
        async with worker.running(serving=False):
            return await work(worker)

    return _run_with_plain_errors(run())


def on_bare_store(settings: ServerSettings, work: Callable[[Store], Awaitable[T]]) -> T:
    """Like `on_store` without a worker, which would write to an empty store as it starts."""

    async def run() -> T:
        async with _opened(settings) as store:
            return await work(store)

    inspect_store(settings)
    return _run_with_plain_errors(run())


def inspect_store(settings: ServerSettings, *, serving: bool = False) -> list[str]:
    """Refuse a store that is unfit, and return the warnings about any other."""

    async def run() -> list[str]:
        async with _opened(settings) as store:
            return await store.inspect(serving=serving)

    return _run_with_plain_errors(run())


@asynccontextmanager
async def _opened(settings: ServerSettings) -> AsyncIterator[Store]:
    store = settings.open_store()
    try:
        yield store
    finally:
        await store.close()


def _run_with_plain_errors(work: Coroutine[Any, Any, T]) -> T:
    logs.configure()
    try:
        return asyncio.run(work)
    except Refusal as refusal:
        english = languages.available()[languages.ENGLISH]
        raise click.ClickException(english.explain(refusal)) from None
    except NewerFormat as error:
        raise click.ClickException(str(error)) from None
    except (StoreUnavailable, OSError) as error:
        hint = f"\n{redis_url.UNTRUSTED_HINT}" if is_untrusted(error) else ""
        raise click.ClickException(f"The store cannot be used. {error}{hint}") from error
