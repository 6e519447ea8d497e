"""Where the embedded store is when neither `--data` nor `TABLESIDE_DATA` says."""

import os
from pathlib import Path

import click

from server.settings import DATABASE

PACKAGES = Path(__file__).parents[3]
"""The checkout, or the `site-packages` of an installed copy."""


def default() -> Path:
    """The first of the usual folders that holds a store, or else the first of them."""
    return (with_stores() or _usual())[0]


def with_stores() -> list[Path]:
    # Unlike `Path.exists`, this does not raise in a home that the user may not read.
    return [folder for folder in _usual() if os.access(folder / DATABASE, os.F_OK)]


def _usual() -> list[Path]:
    """A checkout's `data` if it has one, and the user's own folder."""
    own, beside = Path(click.get_app_dir("tableside")), PACKAGES / "data"
    in_checkout = (PACKAGES / "scripts/start").is_file()
    return [beside, own] if in_checkout and beside.is_dir() else [own]
