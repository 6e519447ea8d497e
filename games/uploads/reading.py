"""From an upload to a version's files, or to what is wrong with it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from games.runtime import folder, scaling, texts
from games.runtime.contents import COVER, Files, digest_of, gather
from games.runtime.faults import BadFolder
from games.runtime.picture_names import is_picture
from games.sheets.files import read_bytes
from games.sheets.mistakes import BadSheet, Mistake, Place
from games.sheets.tables import Table, find_table
from games.uploads import galleries, sheet_games, sheets
from games.uploads.sheet_games import RULES, Design
from games.uploads.sheets import KINDS, Cells, SheetKind
from games.uploads.unpacking import MAX_FILES, Upload, require_tree, unpack
from protocol.uploads import UploadFields, UploadKind

MAX_TEXT_KILOBYTES = 200
"""For each file that a page reads, and not the game."""
MAX_PICTURE_MEGABYTES = 50
LISTED_MISTAKES = 600

_READ_BY_PAGES = re.compile(r"game\.toml|rules[^/]*\.md|locale/[^/]+\.po|cover\.svg")


class Job(Struct):
    kind: UploadKind
    fields: UploadFields
    uploads: list[Upload]
    earlier_files: Files = {}
    """Those of the version before. A sheet's game keeps what the upload does not replace."""
    earlier_pictures: dict[str, str] = {}
    """Their digests, by name."""
    only_review: bool = False
    """The sheet is to be shown, and its pictures may follow."""


class ReadPicture(NamedTuple):
    digest: str
    upload: Upload | None
    """None for one of the version before."""


class Accepted(Struct, tag=True):
    files: Files
    pictures: dict[str, ReadPicture]
    whole: bool = False


class Finding(Struct):
    """A `Mistake`, as it can be sent to another process."""

    place: Place
    message: str
    values: dict[str, str]
    missing_picture: bool = False


class Reviewed(Struct, tag=True):
    """An upload that makes no version: what is wrong with it, and its sheet."""

    findings: list[Finding]
    cells: Cells | None = None


def read(job: Job) -> Accepted | Reviewed:
    try:
        found = unpack(job.uploads)
        if job.kind != "code":
            found = _with_extras_on_top(found)
        _require_sizes(found)
        answer = _read_code(found) if job.kind == "code" else _read_sheet_game(job, found)
        if isinstance(answer, Accepted):
            require_tree(answer.files)
    except Mistake as mistake:
        return _rejected([mistake])
    except BadSheet as bad:
        return _rejected(list(bad.mistakes))
    except BadFolder as bad:
        return rejected_folder(bad)
    return answer


def rejected_folder(bad: BadFolder) -> Reviewed:
    place = Place(f"{bad.file}:{bad.line}" if bad.line else bad.file)
    return _rejected([Mistake(place, "{cause}", cause=bad.cause)])


def _read_code(found: dict[str, Upload]) -> Accepted:
    for name in "game.toml", "game.py":
        if name not in found:
            raise Mistake(Place(name), "This file is missing. A game needs game.toml and game.py.")
    contents = gather(found)
    folder.read_manifest(contents.files)
    pictures = {
        name: ReadPicture(each.digest, found[name]) for name, each in contents.pictures.items()
    }
    return Accepted(contents.files, pictures, contents.whole)


def _read_sheet_game(job: Job, found: dict[str, Upload]) -> Accepted | Reviewed:
    kind, earlier = KINDS[job.kind], job.earlier_files
    design = sheet_games.design_in(job.kind, earlier) if earlier else Design()
    if rules := found.get(RULES):
        design.rules = texts.decode(rules.name, rules.read())
    design.change(job.fields)

    pictures = _pictures(job, found)
    table = _table(kind, found, job.uploads, design.sheet)
    cells, mistakes, missing = sheets.review(kind, table, galleries.Gallery(pictures))
    if job.only_review:
        return _rejected(mistakes, cells=cells)
    if mistakes or (missing and job.fields.missing_pictures == "refuse"):
        return _rejected(mistakes, missing, cells)
    for place in (each.place for each in missing):
        assert place.row
        assert place.column
        cells.rows[place.row][place.column - 1] = ""
    design.sheet = cells.as_csv()

    files = {name: picture.digest.encode() for name, picture in pictures.items()}
    files |= sheet_games.files_for(job.kind, design)
    if cover := found.get(COVER):
        files[COVER] = cover.read()
        # Only for its refusal of what no browser could draw.
        scaling.scale(cover.name, files[COVER])
    elif COVER in earlier:
        files[COVER] = earlier[COVER]
    return Accepted(files, pictures)


def _with_extras_on_top(found: dict[str, Upload]) -> dict[str, Upload]:
    """The rules and the cover under their own names, whichever folder they came in."""
    found = dict(found)
    for wanted in RULES, COVER:
        if names := [name for name in found if name.lower().rpartition("/")[2] == wanted]:
            found[wanted] = found.pop(min(names, key=len))
    return found


def _pictures(job: Job, found: dict[str, Upload]) -> dict[str, ReadPicture]:
    new = {name: each for name, each in found.items() if is_picture(name) and name != COVER}
    kept = galleries.still_needed(job.earlier_pictures, new)
    if len(kept) + len(new) > MAX_FILES:
        raise Mistake(
            Place(next(iter(new))), "A game can have at most {limit} pictures.", limit=MAX_FILES
        )
    return {name: ReadPicture(job.earlier_pictures[name], None) for name in kept} | {
        name: ReadPicture(digest_of(each.read()), each) for name, each in new.items()
    }


def _table(kind: SheetKind, found: dict[str, Upload], sent: list[Upload], earlier: bytes) -> Table:
    """The one file that has the kind's columns. A loose one goes before any in a zip or folder."""
    names = [name for end in sheets.SUFFIXES for name in found if name.lower().endswith(end)]
    tables: list[Table] = []
    faults: list[BadSheet] = []
    for name in names:
        try:
            tables.append(find_table(name, read_bytes(Path(found[name].path), name), kind.columns))
        except BadSheet as bad:
            faults.append(bad)
    for nearer in sent, [upload for upload in sent if "/" not in upload.name]:
        paths = {upload.path for upload in nearer}
        tables = [each for each in tables if found[each.grid.place.file].path in paths] or tables
    if tables[1:]:
        one, other = (table.grid.place.file for table in tables[:2])
        raise Mistake(Place(other), "{other} has such a sheet too. Send only one.", other=one)
    if tables:
        return tables[0]
    is_only_notes = all(name.lower().endswith(".txt") for name in names)
    if faults and not (is_only_notes and earlier):
        raise faults[0]
    if earlier and (not found or RULES in found or any(map(is_picture, found))):
        return find_table(kind.file, earlier, kind.columns)
    raise Mistake(
        Place(next(iter(found), "")),
        "There is no spreadsheet among the files. Send xlsx, ods or CSV.",
    )


def _require_sizes(found: dict[str, Upload]) -> None:
    for name, each in found.items():
        if _READ_BY_PAGES.fullmatch(name.lower()) and each.size > MAX_TEXT_KILOBYTES * 1000:
            raise Mistake(
                Place(name), "This file can hold at most {limit} kB.", limit=MAX_TEXT_KILOBYTES
            )
        if is_picture(name) and each.size > MAX_PICTURE_MEGABYTES * 2**20:
            raise Mistake(
                Place(name), "A picture can hold at most {limit} MiB.", limit=MAX_PICTURE_MEGABYTES
            )


def _rejected(
    mistakes: list[Mistake], missing: Sequence[Mistake] = (), cells: Cells | None = None
) -> Reviewed:
    findings = [
        Finding(each.place, each.message, {k: str(v) for k, v in each.values.items()}, is_missing)
        for some, is_missing in ((mistakes, False), (missing, True))
        for each in some
    ]
    findings.sort(key=lambda each: (each.place.row or 0, each.place.column or 0))
    return Reviewed(findings[:LISTED_MISTAKES], cells)
