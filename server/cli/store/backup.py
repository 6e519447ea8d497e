"""`tableside export` and `tableside import`."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import IO

import click

from server.cli.store.opening import announce_store, data_option, on_bare_store
from server.storage import archive
from server.storage.disk_dict import CannotSpill, DiskDict
from server.storage.formats import NewerFormat
from state.store import Contents

NICENESS = 10
"""How far an export gives way to a server on the same machine."""


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, resolve_path=True, path_type=Path))
@data_option
def export(file: Path, data: str) -> None:
    """Write everything to FILE, as it stands at one moment. The server may be running."""
    settings = announce_store(data)
    empty = click.ClickException(f"There is no data in {settings.place}. See --data and REDIS_URL.")
    if not (settings.redis_url or settings.database.exists()):
        raise empty
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        with closing(DiskDict(bytes)) as records, closing(DiskDict(list[bytes])) as logs:
            contents = on_bare_store(
                settings, lambda store: store.read_all(Contents(records, logs))
            )
            with _replacing(file) as stream:
                totals = archive.write(contents, stream)
                if not totals.records:
                    raise empty
    except (archive.UnreadableBackup, NewerFormat) as error:
        raise click.ClickException(f"Cannot export from {settings.place}. {error}") from None
    except CannotSpill as error:
        raise click.ClickException(
            f"Cannot sort in a temporary file: {error}. See TMPDIR."
        ) from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    click.echo(f"Exported {_count(totals)} to {file}. It holds secrets: keep it private.")


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Delete all that the store holds now.")
@data_option
def import_(file: Path, replace: bool, data: str) -> None:
    """Fill the store from FILE, wholly or not at all. The server may be running."""
    settings = announce_store(data)
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(file.open("rb"))
            totals, commits = stack.enter_context(archive.read(stream))
        except (archive.UnreadableBackup, NewerFormat, OSError) as error:
            raise click.ClickException(f"Cannot import {file}. {error}") from None
        if not on_bare_store(settings, lambda store: store.restore(commits, replace=replace)):
            raise click.ClickException(
                f"There is data in {settings.place} already. To delete it all, add --replace."
            )
    click.echo(f"Imported {_count(totals)} into {settings.place}.")


@contextmanager
def _replacing(file: Path) -> Iterator[IO[bytes]]:
    """Write a file that only its owner can read, wholly or not at all."""
    if file.exists() and not _may_overwrite(file):
        raise click.ClickException(f"{file} exists and is not a backup. Choose another name.")
    descriptor, name = mkstemp(dir=file.parent, prefix=f".{file.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _may_overwrite(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return archive.MARK.startswith(stream.read(len(archive.MARK)))


def _count(totals: archive.Totals) -> str:
    return f"{totals.records:,} records and {totals.moves:,} moves"
