"""Games that accounts upload: who may, how much, and how a version of one is added."""

import re
import unicodedata

from msgspec.structs import replace

from protocol.errors import Code, Refusal
from protocol.plain_text import is_blank, tidy
from protocol.settings import Channel
from protocol.uploads import CodeFrom, UploadFields, UploadKind
from rooms.catalog import publishing
from rooms.core.draft import Draft, Records
from rooms.records import Game, Player, Storage, Version

MAX_GAMES = 100
MAX_STORED_MEGABYTES = 300
"""Both for each account but an admin's."""

LENGTHS = {"title": 60, "summary": 200, "note": 200}
MAX_RULES_LENGTH = 50_000


def checked(fields: UploadFields) -> UploadFields:
    """The fields with their lines of text tidied. Refuses one that is too long."""
    lines = {name: tidy(text) for name in LENGTHS if (text := getattr(fields, name)) is not None}
    limits = LENGTHS | {"rules": MAX_RULES_LENGTH}
    # A browser counts a line break as one character, and sends it as two.
    rules = (fields.rules or "").replace("\r\n", "\n")
    for name, text in (lines | {"rules": rules}).items():
        if len(text) > limits[name]:
            raise Refusal(
                Code.INVALID,
                "The field “{field}” can have at most {limit} characters.",
                field=name,
                limit=limits[name],
            )
    if "title" in lines and is_blank(lines["title"]):
        raise Refusal(Code.INVALID, "Give the game a title.")
    return replace(fields, **lines)


def game_id(title: str, suffix: str) -> str:
    """Such as `dragon-market-3f9a02c1`. With the suffix it is neither guessed nor taken."""
    plain = unicodedata.normalize("NFKD", title.lower().replace("ł", "l"))
    words = re.findall(r"[a-z0-9]+", plain.encode("ascii", "ignore").decode())
    return f"{'-'.join(words)[:28].rstrip('-') or 'game'}-{suffix}"


def may_upload_code(code_from: CodeFrom, account: Player) -> bool:
    return code_from == "accounts" or (code_from == "admins" and account.admin)


def require_allowed(kind: UploadKind, code_from: CodeFrom, account: Player) -> None:
    if kind != "code" or may_upload_code(code_from, account):
        return
    if code_from == "admins":
        raise Refusal(Code.FORBIDDEN, "On this server only admins can upload code.")
    raise Refusal(
        Code.FORBIDDEN, "This server takes no code. It would have to be started with --code-from."
    )


def require_uploaded(game: Game) -> UploadKind:
    if not game.uploaded:
        raise Refusal(Code.INVALID, "That is only for a game that was uploaded.")
    return game.uploaded


def storage_of(records: Records, account: Player) -> Storage:
    return records.find(Storage, account.id) or Storage(id=account.id)


def require_room(records: Records, account: Player, *, games: int = 0, size: int = 0) -> Storage:
    """The account's storage with this much more in it. Refuses if that is too much."""
    before = storage_of(records, account)
    after = replace(before, games=before.games + games, size=before.size + size)
    if not account.admin and games and after.games > MAX_GAMES:
        raise Refusal(Code.LIMIT, "An account can make {limit} games.", limit=MAX_GAMES)
    if not account.admin and after.size > MAX_STORED_MEGABYTES * 2**20:
        raise Refusal(
            Code.LIMIT,
            "An account can store {limit} MiB of games, and this would be more.",
            limit=MAX_STORED_MEGABYTES,
        )
    return after


def charge(draft: Draft, account: Player, *, games: int = 0, size: int = 0) -> None:
    draft.put(require_room(draft, account, games=games, size=size))


def create_game(draft: Draft, account: Player, id: str, kind: UploadKind) -> Game:
    charge(draft, account, games=1)
    return draft.put(Game(id=id, channels={}, members=(account.id,), uploaded=kind))


def add_version(
    draft: Draft, account: Player, version: Version, files: dict[str, bytes], after: str | None
) -> Version:
    """Store a version and move `latest` to it. `after` is the one whose files it has kept."""
    game = draft.get(Game, version.game)
    if after and game.channels["latest"] not in (after, version.id):
        raise overtaken()
    if not draft.find(Version, version.id):
        charge(draft, account, size=sum(map(len, files.values())))
    to: tuple[Channel, ...] = ("latest",) if game.versions else ("latest", "playtest")
    publishing.add_version(draft, replace(version, added_at=draft.now), files, *to)
    return draft.get(Version, version.id)


def overtaken() -> Refusal:
    return Refusal(
        Code.NOT_READY, "Another version came in meanwhile. Look at it, and send yours again."
    )


def set_archived(draft: Draft, game: Game, *, archived: bool) -> None:
    """An archived game is in no catalog and opens no events. Those that are open play on."""
    draft.put(replace(game, archived=archived))
