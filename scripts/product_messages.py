"""Finds every message that the product can say, with Babel's extractors."""

import re
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

import web
from server.i18n import languages

Key = str | tuple[str, str]
"""The English text, or the English singular and plural."""

KEYWORDS = {
    "_": None,
    "gettext": None,
    "ngettext": (1, 2),
    "Refusal": (2,),
    "CommittedRefusal": (2,),
    "TooFast": (1,),
    "RateLimit": (4,),
    "Mistake": (2,),
    "mistake": (1,),
}
"""For each callable that takes a key, which of its arguments that is, counting from 1."""

_EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2"}
_OPTIONS = {"parse_template_string": True, "silent": "false"}

_IMPORT = re.compile(r"""\b(?:from|import) ?\(?"(\.[^"]+\.js)\"""")
# A script may look up a family of keys by their prefix, as with the built-in questions.
_FAMILY = re.compile(r"\blookup\(page\.messages, `([\w.]+)\$\{")


def product_keys() -> Iterator[Key]:
    for package in "games/sheets", "games/uploads", "protocol", "rooms", "server", "web":
        for path in sorted((web.ROOT.parent / package).rglob("*")):
            if path.suffix in _EXTRACTORS:
                yield from keys_in(path)
    yield from _named_keys()


@cache
def keys_in(path: Path) -> list[Key]:
    found = extract_from_file(_EXTRACTORS[path.suffix], path, KEYWORDS, options=_OPTIONS)
    return [key for _, key, _, _ in found]


def scripts_template() -> bytes:
    """The contents of `scripts.pot`: each message of the scripts, and the pages that can say it."""
    template = Catalog()
    for page in sorted((web.ROOT / "static/js/pages").glob("*.js")):
        for script in _with_imports(page):
            families = tuple(_FAMILY.findall(script.read_text("utf-8")))
            named = [key for key in _named_keys() if key.startswith(families)]
            for key in *keys_in(script), *named:
                template.add(key, locations=[(page.name, None)]).flags.clear()
    body = BytesIO()
    write_po(body, template, width=0, omit_header=True, sort_output=True)
    return b"# Made by scripts/translate.\n\n" + body.getvalue().rstrip() + b"\n"


def _named_keys() -> list[str]:
    """The keys that are names and not English. Their English is in `en.po`."""
    return list(languages.available()[languages.ENGLISH].messages)


def _with_imports(entry: Path) -> set[Path]:
    found: set[Path] = set()
    unread = [entry]
    while unread:
        path = unread.pop().resolve()
        if path not in found:
            found.add(path)
            unread += (path.parent / name for name in _IMPORT.findall(path.read_text("utf-8")))
    return found
