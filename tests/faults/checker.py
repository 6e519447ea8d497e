"""Judges a fault run from its clients' own records. It imports nothing of the server's.

A player of Ledger plays each mark once, and every view lists the moves so far as `seat:mark`. So
the last view of a match says exactly which moves were made, how often and in what order.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

import msgpack

FINDINGS = {
    "lost": "Acknowledged moves lost",
    "twice": "Moves applied twice",
    "unasked": "Moves applied but never acknowledged",
    "seat": "Seats given twice",
    "leak": "Hidden values leaked",
    "unfinished": "Clients who saw no finish",
    "order": "Clients shown another history",
    "refused": "Commands refused for good",
    "logged": "Errors in the workers' logs",
}

_SECRET = re.compile(rb"secret-(\w+)-[0-9a-f]{16}")


@dataclass
class Record:
    name: str
    spectator: bool = False
    group: str | None = None
    sit_requests: int = 0
    refusals: list[str] = field(default_factory=list)
    """The bodies of the HTTP replies that gave it no seat."""
    frames: list[tuple[float, bytes]] = field(default_factory=list)
    """Sent and received, each with its time."""


class Story:
    """What one client's record comes to."""

    def __init__(self, record):
        self.name, self.group, self.spectator = record.name, record.group, record.spectator
        self.sockets = 0
        self.sendings = Counter()
        self.acknowledged = []
        self.refusals = [body for body in record.refusals if '"unavailable"' not in body]
        self.seats, self.ledgers, self.secrets = set(), set(), set()
        self.last = {"seats": [], "result": None}
        self.first_seen = {}
        self.went_back = False
        self._moves, self._newest = {}, {}
        for body in record.refusals:
            self.secrets |= _secrets(body.encode())
        for time, data in record.frames:
            self.secrets |= _secrets(data)
            self._read(time, msgpack.unpackb(data))

    def _read(self, time, frame):
        match frame:
            case {"type": "watch"}:
                self.sockets += 1
            case {"type": "move", "id": id, "move": move}:
                self._moves[id] = move
                self.sendings[id] += 1
            case {"type": "ok", "id": id} if id in self._moves:
                self.acknowledged.append(str(self._moves.pop(id)))
            case {"type": "error", "code": code} if code != "unavailable":
                self.refusals.append(frame["message"])
            case {"type": "state", "epoch": epoch, "rev": rev, "state": state}:
                ledger = _ledger(state)
                self.went_back |= rev <= self._newest.get(epoch, -1)
                self.went_back |= len(ledger) < len(_ledger(self.last))
                self._newest[epoch], self.last = rev, state
                self.ledgers.add(ledger)
                self.seats.add(state["you"])
                self.first_seen.setdefault(state["phase"], time)


def check(stories, log=""):
    """For each kind of finding that there is, what was found."""
    matches = defaultdict(list)
    for story in stories:
        matches[story.group].append(story)
    found = [*_seats(stories), *_leaks(stories, log)]
    for witnesses in matches.values():
        final = max((_ledger(story.last) for story in witnesses), key=len)
        for story in witnesses:
            found += _moves(story, final)
            found += _outcome(story, final)
    found += [("logged", line) for line in log.splitlines() if re.search('"error"|Traceback', line)]
    findings = defaultdict(list)
    for kind, what in found:
        findings[kind].append(what)
    return dict(findings)


def figures(stories):
    players = [story for story in stories if not story.spectator]
    # A match surely runs from when someone first sees it start, until someone sees it finish.
    times = {"playing": {}, "finished": {}}
    for story in stories:
        for phase, first in times.items():
            if (time := story.first_seen.get(phase)) is not None:
                first[story.group] = min(time, first.get(story.group, time))
    steps = [(time, 1) for time in times["playing"].values()]
    steps += [(time, -1) for time in times["finished"].values()]
    return {
        "Players": len(players),
        "Spectators": len(stories) - len(players),
        "Matches at once": max(accumulate(step for _, step in sorted(steps)), default=0),
        "Matches finished": len(times["finished"]),
        "Moves acknowledged": sum(len(story.acknowledged) for story in players),
        "Moves sent again": sum(n > 1 for story in players for n in story.sendings.values()),
        "Reconnections": sum(max(story.sockets - 1, 0) for story in stories),
    }


def _moves(story, final):
    entries = (entry.split(":") for entry in final.split())
    applied = [move for seat, move in entries if int(seat) in story.seats]
    for move in story.acknowledged:
        if move not in applied:
            yield "lost", f"{story.name}'s move {move}"
    for move, times in Counter(applied).items():
        if times > 1:
            yield "twice", f"{story.name}'s move {move}, {times} times"
        if move not in story.acknowledged:
            yield "unasked", f"{story.name}'s move {move}"


def _outcome(story, final):
    if story.last["result"] != {"kind": "ended", "winners": []}:
        yield "unfinished", f"{story.name} last saw the result {story.last['result']}"
    if story.went_back or not all(map(final.startswith, story.ledgers)):
        yield "order", story.name
    for message in story.refusals:
        yield "refused", f"{story.name}: {message}"


def _seats(stories):
    players = [story for story in stories if not story.spectator]
    claims = Counter((story.group, seat) for story in players for seat in story.seats - {None})
    for (group, seat), holders in claims.items():
        if holders > 1:
            yield "seat", f"{holders} players had seat {seat} of {group}"
    listed = defaultdict(set)
    for story in players:
        for index, seat in enumerate(story.last["seats"]):
            listed[seat["name"]].add((story.group, index))
    for story in players:
        told = {(story.group, seat) for seat in story.seats}
        if len(told | listed[story.name]) > 1:
            yield "seat", f"{story.name} was told {told}, and listed at {listed[story.name]}"


def _leaks(stories, log):
    holders = Counter(secret for story in stories for secret in story.secrets)
    for story in stories:
        own = set() if story.spectator else {str(seat) for seat in story.seats}
        for secret in story.secrets:
            if secret.split("-")[1] not in own or holders[secret] > 1:
                yield "leak", f"{story.name} was sent {secret}"
        if own and "playing" in story.first_seen and not story.secrets:
            yield "leak", f"{story.name} was not sent their own secret, so no leak would show"
    for secret in _secrets(log.encode()):
        yield "leak", f"the log holds {secret}"


def _secrets(data):
    return {found[0].decode() for found in _SECRET.finditer(data)}


def _ledger(state):
    """With a space after each entry, so that one ledger begins with another only entry by entry."""
    text = state["view"][0]["text"] if state.get("view") else ""
    return text and f"{text} "
