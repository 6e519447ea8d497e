"""Whether a game has the methods that the kit calls, under the right names."""

import inspect
from difflib import get_close_matches
from traceback import extract_tb

from games.checks.problems import Flaw, Kind
from games.kit import Game

_KIT_METHODS = [
    name for name in vars(Game) if not name.startswith("_") and callable(getattr(Game, name))
]


def flaw_behind(rules: type[Game], error: Exception) -> Flaw | None:
    """The missing or misdeclared method that explains an error, if there is one."""
    frame = extract_tb(error.__traceback__)[-1]
    if isinstance(error, NotImplementedError) and frame.filename == inspect.getfile(Game):
        return _missing(rules, frame.name)
    for name in _KIT_METHODS:
        method = getattr(rules, name)
        if not inspect.isroutine(method):
            continue
        if str(error).startswith(f"{method.__qualname__}()") and not _takes_the_call(rules, name):
            return Flaw(Kind.METHOD, method, f"{name} must be declared as {_declaration(name)}.")
    return None


def _missing(rules: type[Game], name: str) -> Flaw:
    own = {
        other.lower(): method
        for other, method in inspect.getmembers(rules, inspect.isroutine)
        if not hasattr(Game, other)
    }
    cause = f"The game needs a {name} method: {_declaration(name)}."
    for other in get_close_matches(name, own, n=1, cutoff=0.7):
        return Flaw(Kind.METHOD, own[other], f"{cause} Is {own[other].__name__} misspelt?")
    return Flaw(Kind.METHOD, rules, cause)


def _takes_the_call(rules: type[Game], name: str) -> bool:
    try:
        inspect.signature(getattr(rules, name)).bind(*_parameters(name))
    except TypeError:
        return False
    return True


def _declaration(name: str) -> str:
    parameters = ", ".join(_parameters(name))
    if inspect.ismethod(getattr(Game, name)):
        return f"`def {name}(cls, {parameters})`, under `@classmethod`"
    return f"`def {name}({parameters})`"


def _parameters(name: str) -> list[str]:
    return list(inspect.signature(getattr(Game, name)).parameters)
