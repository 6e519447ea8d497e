"""Rounds and standings, as the organizer, the projector and each entrant are shown them."""

from msgspec.structs import replace

from protocol.rounds import Points, RoundGroup, RoundsState, RoundState, Standing
from rooms.core.draft import Records
from rooms.records import Event, Round
from rooms.rounds.progress import Progress
from rooms.rounds.standings import standings

LEADERS = 30
"""A phone is sent this many rows, and those of its own player and group."""


def round_state(round: Round) -> RoundState:
    groups = [
        RoundGroup(
            group=each.group,
            table=each.table,
            players=each.players,
            game=each.game,
            version=each.version,
            live=each.outcomes is None,
            outcomes=each.outcomes or (),
            entered=each.entered,
        )
        for each in round.placings
    ]
    return RoundState(round.number, groups, round.byes)


def rounds_state(records: Records, event: Event) -> RoundsState:
    return _whole(Progress(records, event))


def for_entrants(records: Records, event: Event, players: list[str]) -> list[RoundsState]:
    """Each one's part of the whole, which stays small however many have joined."""
    progress = Progress(records, event)
    whole = _whole(progress)
    group_of = {id: group for group in whole.groups for id in group.players}
    place_of = {row.player: at for at, row in enumerate(whole.standings)}

    def rows_for(ids: tuple[str, ...]) -> list[Standing]:
        further = sorted({place_of[id] for id in ids if place_of.get(id, 0) >= LEADERS})
        return whole.standings[:LEADERS] + [whole.standings[at] for at in further]

    def part(player: str) -> RoundsState:
        group = group_of[player] if progress.own_group(player) else None
        rows = rows_for((player, *group.players[:LEADERS]) if group else (player,))
        table = str(group.table) if group else ""
        return replace(
            whole,
            standings=rows,
            unlisted=len(whole.standings) - len(rows),
            groups=[group] if group else [],
            byes=(player,) if player in whole.byes else (),
            table_names={table: whole.table_names[table]} if table in whole.table_names else {},
        )

    return list(map(part, players))


def _whole(progress: Progress) -> RoundsState:
    event = progress.event
    latest, rows, running = progress.latest, standings(progress), len(progress.running)
    shown = round_state(latest) if latest else RoundState(0, [], ())
    timed = running and event.round_seconds
    return RoundsState(
        kind=progress.kind,
        stage=progress.stage,
        round=shown.round,
        ends_at=latest.started_at + event.round_seconds if latest and timed else None,
        running=running,
        present=sum(row.status == "in" for row in rows),
        points=Points(event.win_points, event.draw_points, event.loss_points),
        standings=rows,
        groups=shown.groups,
        byes=shown.byes,
        table_names={str(number): name for number, name in event.table_names.items()},
        paused=event.paused,
    )
