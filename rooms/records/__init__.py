"""Everything that is stored. A change here that old data does not fit needs a migration.

It may import `naming`.
"""

from rooms.records.base import DAY, JOBS, TIMERS, Expiring, Migration, Record, Site
from rooms.records.events import ROOM, Alias, Event, Overflow, OverflowPage, Played, Table
from rooms.records.games import Counters, Game, GameEvents, Storage, Version, VersionFiles
from rooms.records.groups import Departure, Group, Lease, Presence, Seat
from rooms.records.matches import (
    Countdown,
    InitialCounters,
    InitialMarks,
    LoggedMove,
    Match,
    Turn,
    Writings,
)
from rooms.records.people import (
    Account,
    DoneRequest,
    Erasure,
    Handover,
    HostedMatches,
    KnownAddress,
    LastSeat,
    Player,
    RateLimitBucket,
    RecentCommands,
    ResetLink,
    SignIn,
)
from rooms.records.pictures import Picture, PictureFile, VersionPictures
from rooms.records.playtests import (
    Feedback,
    Outcomes,
    Rating,
    Ratings,
    Sums,
    Tallies,
    TallyCell,
    Wins,
)
from rooms.records.rounds import Entrant, Placing, Round, Tournament
from rooms.records.session_zero import Answer, Answers, Pact
from rooms.records.workers import Claim, Heartbeat, Outages

__all__ = [
    "DAY",
    "JOBS",
    "KINDS",
    "ROOM",
    "TIMERS",
    "Account",
    "Alias",
    "Answer",
    "Answers",
    "Claim",
    "Countdown",
    "Counters",
    "Departure",
    "DoneRequest",
    "Entrant",
    "Erasure",
    "Event",
    "Expiring",
    "Feedback",
    "Game",
    "GameEvents",
    "Group",
    "Handover",
    "Heartbeat",
    "HostedMatches",
    "InitialCounters",
    "InitialMarks",
    "KnownAddress",
    "LastSeat",
    "Lease",
    "LoggedMove",
    "Match",
    "Migration",
    "Outages",
    "Outcomes",
    "Overflow",
    "OverflowPage",
    "Pact",
    "Picture",
    "PictureFile",
    "Placing",
    "Played",
    "Player",
    "Presence",
    "RateLimitBucket",
    "Rating",
    "Ratings",
    "RecentCommands",
    "Record",
    "ResetLink",
    "Round",
    "Seat",
    "SignIn",
    "Site",
    "Storage",
    "Sums",
    "Table",
    "Tallies",
    "TallyCell",
    "Tournament",
    "Turn",
    "Version",
    "VersionFiles",
    "VersionPictures",
    "Wins",
    "Writings",
]

KINDS: dict[str, type[Record]] = {
    kind.kind: kind
    for kind in (*Record.__subclasses__(), *Expiring.__subclasses__())
    if kind is not Expiring
}
