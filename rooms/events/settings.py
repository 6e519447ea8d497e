"""Changing an event's settings, and what a change does to the people who are there."""

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from protocol import options
from protocol.requests import ChangeEvent
from protocol.session_zero import Setting
from rooms.core import lookups, rosters
from rooms.core.changes import emit_for_event, emit_for_table
from rooms.core.draft import Draft
from rooms.events import quotas
from rooms.lobby import gates, groups, starting
from rooms.naming import names
from rooms.play import timers
from rooms.records import Departure, Event, Group, Player, Table, Version
from rooms.session_zero import edits


def change_settings(draft: Draft, event: Event, asked: ChangeEvent) -> Event:
    """Change settings or the name, pause or resume, and apply that to the groups there."""
    chosen = options.checked(draft.get(Version, event.version).options, asked.options)
    changed = replace(event, **asked.settings(), options=event.options | chosen)
    if asked.name is not None:
        changed = replace(changed, name=names.clean(asked.name, names.MAX_EVENT_NAME))
    if asked.session_zero is not UNSET:
        changed = replace(changed, session_zero=edits.template_for(asked.session_zero))
    if changed != event:
        emit_for_event(draft, draft.put(changed), "rules_changed")
        quotas.charge(draft, changed)
        gates.on_settings_changed(draft, event, changed)
    if changed.turn_seconds != event.turn_seconds:
        _retime_matches(draft, changed)
    event = changed
    if asked.paused is not None and asked.paused != event.paused:
        event = _pause(draft, event) if asked.paused else _resume(draft, event)
    if event.access == "signed_in":
        _send_guests_away(draft, event)
    starting.start_full_groups(draft, event)
    return event


def _pause(draft: Draft, event: Event) -> Event:
    emit_for_event(draft, event, "paused")
    for group in rosters.waiting_groups(draft, event):
        groups.close(draft, group, "paused")
    return draft.put(replace(event, paused=True))


def _resume(draft: Draft, event: Event) -> Event:
    emit_for_event(draft, event, "resumed")
    return draft.put(replace(event, paused=False))


def _retime_matches(draft: Draft, event: Event) -> None:
    tables = draft.get_all(Table, event.tables.values())
    ids = [id for table in tables for id in rosters.playing_ids(draft, table)]
    for group in draft.get_all(Group, ids):
        assert group.version
        seconds = timers.turn_seconds(event, draft.get(Version, group.version))
        timers.restart_turns(draft, draft.put(replace(group, turn_seconds=seconds)))


def _send_guests_away(draft: Draft, event: Event) -> None:
    waiting = (id for group in rosters.waiting_groups(draft, event) for id in group.players)
    for player in draft.get_all(Player, waiting):
        if player.guest and player.lobby:
            group = draft.get(Group, player.lobby)
            groups.remove_player(draft, group, player.id, Departure("sign_in_required"))


def set_table_session_zero(
    draft: Draft, event: Event, number: int, setting: Setting | UnsetType
) -> Event:
    """Give a table its own questions, or none. With `UNSET` it follows its event again."""
    table = lookups.numbered_table(draft, event, number)
    own = {other: each for other, each in event.table_session_zero.items() if other != number}
    if setting is not UNSET:
        own[number] = edits.template_for(setting)
    changed = draft.put(replace(event, table_session_zero=own))
    quotas.charge(draft, changed)
    emit_for_table(draft, table, "rules_changed")
    gates.on_settings_changed(draft, event, changed)
    starting.start_full_groups(draft, changed)
    return changed
