"""Whether a game has the methods that the kit calls, under the right names."""

import ast
import inspect
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from traceback import extract_tb

from games.checks.problems import Finding, Flaw, Kind
from games.checks.tracing import lines
from games.kit import Game, RoomGame

_KIT_FILES = inspect.getfile(Game), inspect.getfile(RoomGame)


def check_fields(game: Game) -> None:
    """Raise `Flaw` at a field that hides a method which only a `RoomGame` has."""
    for name in game.__struct_fields__ if isinstance(game, RoomGame) else ():
        if name in _methods_of(RoomGame):
            cause = f"A field cannot be called {name}, which is a method of RoomGame. Rename it."
            raise Flaw(Kind.METHOD, type(game), cause, line=lines.declaration(game, (name,)))


def flaw_behind(rules: type[Game], error: Exception) -> Flaw | None:
    """The missing or misdeclared method that explains an error, if there is one."""
    frame = extract_tb(error.__traceback__)[-1]
    if isinstance(error, NotImplementedError) and frame.filename in _KIT_FILES:
        return _missing(rules, frame.name)
    for name in _methods_of(_base(rules)):
        method = getattr(rules, name)
        if not inspect.isroutine(method):
            continue
        if str(error).startswith(f"{method.__qualname__}()") and not _takes_the_call(rules, name):
            return Flaw(Kind.METHOD, method, f"{name} must be declared as {_declaration(name)}.")
    return None


def never_called(rules: type[Game]) -> Iterator[Finding]:
    """Methods that look meant for the kit, and that neither it nor the game itself calls."""
    base = _base(rules)
    optional = [name for name in _methods_of(base) if getattr(rules, name) is getattr(base, name)]
    for name, method in inspect.getmembers(rules, inspect.isfunction):
        if hasattr(base, name):
            continue
        if name in _methods_of(RoomGame):
            cause = f"The kit calls {name} only on a RoomGame: class {rules.__name__}(RoomGame)."
        elif meant := get_close_matches(name, optional, n=1, cutoff=0.8):
            cause = f"Nothing calls {name}. Should it be {meant[0]}?"
        else:
            continue
        if name not in _names_used(rules):
            yield Finding(Kind.UNCALLED, cause, (lines.definition(method),))


def advice_on_base(rules: type[Game]) -> str:
    """A sentence for a game that cannot go on, if it seems to lack only the right base class."""
    if _base(rules) is Game and (hasattr(rules, "inputs") or hasattr(rules, "wakes_at")):
        return f" Inputs and a clock count only in a RoomGame: class {rules.__name__}(RoomGame)."
    return ""


def _base(rules: type[Game]) -> type[Game]:
    return RoomGame if issubclass(rules, RoomGame) else Game


@cache
def _methods_of(base: type[Game]) -> list[str]:
    return [name for name, _ in inspect.getmembers(base, inspect.isroutine) if name[0] != "_"]


def _names_used(rules: type[Game]) -> set[object]:
    """Every attribute, variable and string that the game's code mentions."""
    names: set[object] = set()
    for file in lines.folder_of(rules).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Attribute(attr=name) | ast.Name(id=name) | ast.Constant(value=str(name)):
                    names.add(name)
    return names


def _missing(rules: type[Game], name: str) -> Flaw:
    own = {
        other.lower(): method
        for other, method in inspect.getmembers(rules, inspect.isroutine)
        if not hasattr(_base(rules), other)
    }
    cause = f"The game needs a {name} method: {_declaration(name)}."
    for other in get_close_matches(name, own, n=1, cutoff=0.7):
        return Flaw(Kind.METHOD, own[other], f"{cause} Is {own[other].__name__} misspelt?")
    return Flaw(Kind.METHOD, rules, cause + advice_on_base(rules))


def _takes_the_call(rules: type[Game], name: str) -> bool:
    try:
        inspect.signature(getattr(rules, name)).bind(*_parameters(name))
    except TypeError:
        return False
    return True


def _declaration(name: str) -> str:
    parameters = ", ".join(_parameters(name))
    if inspect.ismethod(getattr(RoomGame, name)):
        return f"`def {name}(cls, {parameters})`, under `@classmethod`"
    return f"`def {name}({parameters})`"


def _parameters(name: str) -> list[str]:
    return list(inspect.signature(getattr(RoomGame, name)).parameters)
