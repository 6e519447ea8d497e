"""A game's text files, checked on their way in so that no page can fail on a stored version."""

import re
from codecs import lookup
from gettext import c2py
from io import BytesIO
from pathlib import PurePosixPath

from babel import Locale, UnknownLocaleError
from babel.messages.pofile import PoFileError, read_po

from games.runtime.faults import BadFolder

MAX_PLURAL_FORMS = 6

_TEXT_FILES = re.compile(r"game\.toml|rules[^/]*\.md|locale/[^/]+\.po|.+\.py")
_NOT_UTF8 = "this is not UTF-8 text. Save the file again, with UTF-8 as its encoding"


def normalize(name: str, content: bytes) -> bytes:
    """Check a file, and return it as it is stored: text is the same whichever editor saved it."""
    if name != "rules.md" and name.lower() in ("rules.md", "rules.md.txt"):
        raise BadFolder(name, None, "players see the rules only if this is named rules.md")
    if not _TEXT_FILES.fullmatch(name):
        return content
    content = decode(name, content).encode()
    if name.endswith(".po"):
        _check_translations(name, content)
    return content


def decode(name: str, content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadFolder(name, error.object.count(b"\n", 0, error.start) + 1, _NOT_UTF8) from None
    # UTF-16 can pass for UTF-8 with a zero after each letter.
    if "\0" in text:
        raise BadFolder(name, text.count("\n", 0, text.index("\0")) + 1, _NOT_UTF8)
    return re.sub(r"\r\n?", "\n", text)


def line_of(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text, re.MULTILINE)
    return text.count("\n", 0, found.end()) + 1 if found else None


def _check_translations(name: str, po: bytes) -> None:
    code = PurePosixPath(name).stem
    try:
        Locale.parse(code)
    except (UnknownLocaleError, ValueError):
        raise BadFolder(name, None, "its name must be a language's code, as in es.po") from None

    text = po.decode()
    try:
        catalogue = read_po(BytesIO(po), locale=code, abort_invalid=True)
        is_utf8 = lookup(catalogue.charset).name == "utf-8"
    except PoFileError as error:
        raise BadFolder(name, error.lineno + 1, f"this cannot be read: {error}") from None
    except Exception as error:
        # Babel has no error of its own for a bad header.
        header = line_of(r'^msgid ""', text)
        raise BadFolder(name, header, f"this cannot be read: {error}") from None
    if not is_utf8 and not text.isascii():
        raise BadFolder(name, line_of("charset=", text), "the charset must be UTF-8")

    # Each message gets room for so many, in every worker that reads the file.
    if catalogue.num_plurals > MAX_PLURAL_FORMS:
        cause = f"nplurals can be at most {MAX_PLURAL_FORMS}"
        raise BadFolder(name, line_of("Plural-Forms", text), cause)
    try:
        forms = set(map(c2py(catalogue.plural_expr), range(200)))
    except (ValueError, ArithmeticError):
        forms = {-1}
    if not all(0 <= form < catalogue.num_plurals for form in forms):
        cause = "plural= must give a number below nplurals for every count"
        raise BadFolder(name, line_of("Plural-Forms", text), cause)
