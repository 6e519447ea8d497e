"""A game that is made from a sheet: the code of a bundled game, and the designer's data."""

import re
import tomllib

import tomli_w
from msgspec import Struct, convert, to_builtins

from games.runtime import folder, texts
from games.runtime.contents import COVER, Files
from games.runtime.manifest import FILE as MANIFEST
from games.uploads.sheets import KINDS
from protocol.uploads import TableSetup, UploadFields

RULES, SETUP = "rules.md", "table.toml"

_CODE = re.compile(r".+\.py|locale/.+\.po")


class Design(Struct):
    """All of a version that is the designer's."""

    title: str = ""
    summary: str = ""
    rules: str = ""
    setup: TableSetup = TableSetup()
    sheet: bytes = b""
    """As clean CSV."""

    def change(self, fields: UploadFields) -> None:
        for name in "title", "summary", "rules", "setup":
            if (value := getattr(fields, name)) is not None:
                setattr(self, name, value)


def design_in(kind: str, files: Files) -> Design:
    """The reverse of `files_for`."""
    manifest = folder.read_manifest(files)
    own_rules = not any(map(_is_translation_of_rules, files))
    design = Design(manifest.title, manifest.summary, sheet=files[KINDS[kind].file])
    design.rules = files[RULES].decode() if own_rules else ""
    if kind == "cards":
        players = {"fewest": min(manifest.players), "most": max(manifest.players)}
        design.setup = convert(tomllib.loads(files[SETUP].decode()) | players, TableSetup)
    return design


def files_for(kind: str, design: Design) -> Files:
    """A version's files, but for its pictures."""
    bundled = folder.read_files(folder.bundled()[KINDS[kind].game])
    files = {name: bundled[name] for name in bundled if _CODE.fullmatch(name) or name == COVER}
    files[KINDS[kind].file] = design.sheet
    if design.rules.strip():
        files[RULES] = texts.normalize(RULES, design.rules.encode())
    else:
        files |= {name: bundled[name] for name in bundled if name.startswith("rules.")}
    manifest = tomllib.loads(bundled[MANIFEST].decode())
    manifest |= {"title": design.title, "summary": design.summary}
    if kind == "cards":
        setup = to_builtins(design.setup)
        manifest["players"] = list(range(setup.pop("fewest"), setup.pop("most") + 1))
        files[SETUP] = tomli_w.dumps(setup).encode()
    else:
        # Whoever has written their own questions expects them all, and in their order.
        manifest["options"]["questions"]["default"] = "all"
        manifest["options"]["order"]["default"] = "sheet"
    return files | {MANIFEST: tomli_w.dumps(manifest).encode()}


def _is_translation_of_rules(name: str) -> bool:
    """Only the bundled game's own rules come with one."""
    return bool(re.fullmatch(r"rules\.\w+\.md", name))
