"""A part of the state, outside any `Hidden`, that a step has made to depend on a secret."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.checks.leaks import blame
from games.checks.leaks.unknowns import Contrast, Unknown
from games.checks.leaks.worlds import Changes, Viewer, World, attempt
from games.checks.problems import Finding, Kind, viewer_name
from games.checks.tracing import lines
from games.checks.tracing.trees import Keys, path_text

FOLLOWED_STEPS = 30


class Shadow:
    """The match as it would go on from another state, while the same moves are made."""

    def __init__(self, state: bytes) -> None:
        self._state = state
        self._steps = FOLLOWED_STEPS

    @property
    def is_gone(self) -> bool:
        return not self._steps

    def end(self) -> None:
        self._steps = 0

    def beside(self, real: World) -> World | None:
        """Take the step that the real match took. None once the two cannot be compared."""
        if self.is_gone:
            return None
        other = attempt(real.rules, replace(real.request, state=self._state), Changes())
        if not other or other.over or real.over:
            self.end()
            return None
        self._state = other.state
        self._steps = 0 if other.state == real.state else self._steps - 1
        return other


class Copy(Shadow):
    """It does no harm until a viewer is shown it, which may be many moves later."""

    def __init__(
        self, unknown: Unknown, other: World, parts: Sequence[Keys], viewers: list[Viewer]
    ) -> None:
        super().__init__(blame.grafted(unknown.real, other, parts))
        self._unknown = unknown
        self._other = other
        self._parts = parts
        self._viewers = viewers

    def follow(self, real: World) -> Iterator[Finding]:
        if not (other := self.beside(real)):
            return
        self._viewers = [each for each in self._viewers if self._is_hidden_from(each, real)]
        for viewer in self._viewers:
            hears = real.heard_by(viewer) != other.heard_by(viewer)
            if hears or real.looks_unlike(other.state, viewer):
                self.end()
                yield self.finding(viewer, " at a later move")
                return

    def finding(self, viewer: Viewer, when: str = "") -> Finding:
        real, keys = self._unknown.real, self._parts[0]
        stack = blame.writer(real, self._other, self._parts)
        if stack and not real.request.number:
            stack = tuple(dict.fromkeys([lines.origin(real.rules, stack[0], keys[0]), *stack]))
        subject = f"What this line leaves in {path_text('self', keys)}"
        reach = f" It changes what {viewer_name(viewer)} is sent{when}."
        cause = self._unknown.told(subject, viewer, reach)
        return Finding(Kind.TOLD, cause, stack or (lines.declaration(real.game(), keys),))

    def _is_hidden_from(self, viewer: Viewer, now: World) -> bool:
        then = Contrast(self._unknown.real.hidden_from(viewer), self._other.hidden_from(viewer))
        places = {keys: then.real[keys] for keys in then.places}
        return bool(places) and places.items() <= now.hidden_from(viewer).items()
