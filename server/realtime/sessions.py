"""One client's socket: frames in, and replies and snapshots out."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from protocol import codec, frames
from protocol.errors import Code, GameRefusal, Refusal, TooFast
from rooms import group_commands
from rooms.core.draft import Draft
from rooms.people import rate_limits, rights
from rooms.people.callers import Credentials, identify
from rooms.play import absence
from rooms.views import topics
from server.commands import refusals
from server.commands.batches import Callback
from server.i18n.languages import Language
from server.realtime.connections import Connection
from server.realtime.hub import FeedHub
from server.realtime.outbox import Outbox

MAX_TOPICS = 16

FRAME_SECONDS = 0.0002
"""Is charged, on top of what can be timed, for every frame but a move that was played."""

Reply = frames.Ok | frames.Pong


class SessionHost(Protocol):
    """What a session needs of its worker."""

    feeds: FeedHub
    clock: Callable[[], float]

    @property
    def submit(self) -> Callable[[Callable[[Draft], Any], Callback], None]: ...


class Session:
    """Answers a socket's frames in order, each once the one before it has its answer."""

    def __init__(
        self,
        connection: Connection,
        worker: SessionHost,
        credentials: Credentials,
        language: Language,
        hashed_address: Callable[[], str],
        *,
        patches: bool,
    ) -> None:
        self.credentials = credentials
        self._worker = worker
        self._language = language
        self._hashed_address = hashed_address
        self._connection = connection
        self._intake = connection.intake
        self._outbox = Outbox(connection, patches=patches)
        self.show = self._outbox.show
        self._unanswered: deque[bytes] = deque()
        self._closed = self._played = False
        self._restored_at = 0.0
        self._watches: dict[str, str] = {}
        """The id of the `watch` frame for each topic."""

    def received(self, frame: bytes) -> None:
        self._unanswered.append(frame)
        if len(self._unanswered) == 1:
            self._begin(frame)
        elif len(self._unanswered) == 2:
            self._intake.pause_reading()

    def skipped(self, frames: int) -> None:
        with suppress(TooFast):
            self._count(frames)

    def drained(self) -> None:
        self._outbox.flush()

    def closed(self) -> None:
        # Commands that came before the close still count.
        self._closed = True
        for topic in self._watches:
            self._worker.feeds.unwatch(self, topic)

    def revoke(self, topic: str, refusal: Refusal) -> None:
        self._outbox.forget(topic)
        self._refuse(self._watches.pop(topic), refusal)

    def _begin(self, data: bytes) -> None:
        try:
            self._count(1 + len(data) // rate_limits.BYTES_A_FRAME)
            if len(data) > codec.MAX_VALUES and (asked := codec.large_command(data)):
                self._admit(asked, data)
                return
        except Exception as error:
            self._end_soon(codec.frame_id(data), None, error)
        else:
            self._dispatch(data)

    def _count(self, tries: int) -> None:
        """Count against the socket's rate. Past it, raise `TooFast` and stop reading a while."""
        limit = rate_limits.FRAMES
        try:
            self._restored_at = limit.spend(self._restored_at, self._worker.clock(), tries)
        except TooFast:
            self._intake.rest(tries * limit.seconds)
            raise

    def _admit(self, asked: codec.Envelope, data: bytes) -> None:
        """Decode a large command only for someone who has a seat in its group."""

        def require_seat(draft: Draft) -> None:
            rights.own_seat(draft, identify(draft, self.credentials), asked.group)

        def go_on(_: None, error: Exception | None) -> None:
            if error:
                self._end(asked.id, None, error)
            else:
                # In its turn, or many sockets' frames would be decoded in one stretch.
                decode = partial(self._dispatch, any_count=asked.type == "move")
                self._intake.rest(0)
                self._intake.when_rested(partial(self._intake.metered, decode, data))

        self._submit(require_seat, go_on)

    def _dispatch(self, data: bytes, *, any_count: bool = False) -> None:
        try:
            frame = codec.client_frame(codec.unpack(data, any_count=any_count))
            if isinstance(frame, frames.Move) and not any_count:
                # Not timed: it is the hot path.
                self._worker.submit(partial(self._perform, frame), partial(self._end, frame.id))
            elif isinstance(frame, frames.GroupCommand):
                self._submit(partial(self._perform, frame), partial(self._end, frame.id))
            elif isinstance(frame, frames.Watch):
                self._watch(frame)
            elif isinstance(frame, frames.Unwatch):
                self._unwatch(frame)
            else:
                self._end_soon(None, frames.Pong(), None)
        except Exception as error:
            self._end_soon(codec.frame_id(data), None, error)

    def _submit(self, command: Callable[[Draft], Any], callback: Callback) -> None:
        self._worker.submit(partial(self._intake.metered, command), callback)

    def _end_soon(self, id: str | None, reply: Reply | None, error: Exception | None) -> None:
        # Not now, or a burst that needs no store would give nobody else a turn.
        self._connection.loop.call_soon(self._end, id, reply, error)

    def _end(self, id: str | None, reply: Reply | None, error: Exception | None) -> None:
        if error:
            self._refuse(id, refusals.from_error(error))
        else:
            self._outbox.reply(codec.encode(reply))
        self._unanswered.popleft()
        if self._played and not error:
            self._intake.note_move()
        else:
            self._intake.charge(FRAME_SECONDS)
        self._played = False
        if self._unanswered:
            if len(self._unanswered) == 1:
                self._intake.resume_reading()
            self._intake.when_rested(self._begin_next)

    def _begin_next(self) -> None:
        self._intake.metered(self._begin, self._unanswered[0])

    def _perform(self, frame: frames.GroupCommand, draft: Draft) -> frames.Ok:
        group_commands.perform(draft, identify(draft, self.credentials), frame)
        # A repeat writes nothing, and no player's rate counts it.
        self._played = isinstance(frame, frames.Move) and bool(draft.writes)
        return frames.Ok(frame.id)

    def _watch(self, frame: frames.Watch) -> None:
        if frame.topic not in self._watches and len(self._watches) >= MAX_TOPICS:
            raise Refusal(
                Code.LIMIT, "A socket can watch at most {limit} topics.", limit=MAX_TOPICS
            )
        topic = topics.parse_topic(frame.topic)

        def authorize(draft: Draft) -> None:
            draft.only_look()
            caller = identify(draft, self.credentials)
            if topic.kind == "table":
                rate_limits.find_table(draft, self._hashed_address(), topic.id)
            elif topic.kind == "group" and caller.player:
                absence.mark_present(draft, topic.id, [caller.player.id])
            # Reading the snapshot here has the store vouch for all that the first one will hold.
            topics.snapshot(draft, topic, topics.authorize(draft, caller, topic))

        def follow(_: None, error: Exception | None) -> None:
            if not (error or self._closed):
                self._watches[frame.topic] = frame.id
                self._outbox.forget(frame.topic)
                self._worker.feeds.watch(self, frame.topic, topic)
            self._end(frame.id, frames.Ok(frame.id), error)

        self._submit(authorize, follow)

    def _unwatch(self, frame: frames.Unwatch) -> None:
        if self._watches.pop(frame.topic, None):
            self._worker.feeds.unwatch(self, frame.topic)
            self._outbox.forget(frame.topic)
        self._end_soon(frame.id, frames.Ok(frame.id), None)

    def _refuse(self, id: str | None, refusal: Refusal) -> None:
        error = frames.Error(id, refusal.code, self._language.explain(refusal))
        if "question" in refusal.values:
            error.question = str(refusal.values["question"])
        if "input" in refusal.values:
            error.input = str(refusal.values["input"])
        if isinstance(refusal, GameRefusal):
            error.words = refusal.words
        self._outbox.reply(codec.encode(error))
