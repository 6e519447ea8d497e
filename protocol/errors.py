"""Why a command was refused, and why a socket was closed."""

from enum import IntEnum, StrEnum

from msgspec import Raw


class Code(StrEnum):
    INVALID = "invalid"
    LIMIT = "limit"
    NOT_FOUND = "not_found"
    SIGN_IN_REQUIRED = "sign_in_required"
    FORBIDDEN = "forbidden"
    PAUSED = "paused"
    OUTGROWN = "outgrown"
    NOT_READY = "not_ready"
    ILLEGAL_MOVE = "illegal_move"
    STALE_TURN = "stale_turn"
    GAME_FAULT = "game_fault"
    UNSUPPORTED_VERSION = "unsupported_version"
    UNAVAILABLE = "unavailable"
    INTERNAL = "internal"


class Close(IntEnum):
    """From 4000 to 4099, reconnect. From 4100 on, the same client would be closed again."""

    TOO_SLOW = 4000
    UNSUPPORTED_VERSION = 4100


class Refusal(Exception):
    """A command that changed nothing, and the reason in words for the person who sent it.

    `message` is a key of the translation catalogue and `values` fill its `{slots}`.
    """

    def __init__(self, code: Code, message: str, **values: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.values = values


class GameRefusal(Refusal):
    """The game will not take what was typed, and says why in words of its own."""

    def __init__(self, key: str, words: Raw, untranslated: str) -> None:
        super().__init__(Code.ILLEGAL_MOVE, "{cause}", cause=untranslated, input=key)
        self.words = words


class TooFast(Refusal):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(Code.LIMIT, message, seconds=seconds)
        self.seconds = seconds
