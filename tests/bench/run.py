"""Tableside, Colyseus and boardgame.io on the same work: `python -m tests.bench.run`.

It needs Linux, two cores, redis-server, Node and Chromium. Progress goes to standard error and the
report, as Markdown, to standard output.
"""

import argparse
import resource
import subprocess
import sys

from tests.bench import (
    aged,
    beside,
    floods,
    greedy,
    guests,
    meters,
    moves,
    notices,
    pairing,
    patches,
    profiles,
    quizzes,
    stored,
)
from tests.bench.report import Report
from tests.bench.stage import HERE, LIBRARIES, PEERS, VARIANTS

SCENARIOS = {
    **dict.fromkeys(moves.LOADS, moves.against_peers),
    **dict.fromkeys(VARIANTS, moves.variants),
    "memory": guests.memory,
    "seat": guests.seat,
    "notices": notices.notices,
    "crowd": guests.crowd,
    "turn": moves.late_turn,
    "stored": stored.stored,
    "file": stored.file,
    "aged": aged.aged,
    "spectators": moves.spectators,
    "page": guests.page,
    "greedy": greedy.greedy,
    "quiz": quizzes.quiz,
    "patches": patches.patches,
    "pairing": pairing.pairing,
    "churn": guests.churn,
    "profile": profiles.profile,
    "commit": beside.commit,
    **dict.fromkeys(LIBRARIES, beside.plumbing),
}
ON_REQUEST = ("churn", "profile", "commit", *LIBRARIES)
WITH_PEERS = {*moves.LOADS, "memory", "seat"}
SIZES = {
    "rounds": (3, "of each measure, for the median"),
    "seconds": (4.0, "of moves in each round"),
    "turns": (8, "in which the servers play those seconds, one after another"),
    "warm-up": (2.0, "seconds of moves before that"),
    "rooms": (250, "of four players"),
    "sockets": (10_000, "for `memory` and `notices`"),
    "idle": (10.0, "seconds for which they rest"),
    "churn": (600.0, "seconds of `churn`"),
    "guests": (2000, "for `crowd`, against a tenth as many"),
    "turn": (1000, "for `turn`, and the moves of `file`"),
    "matches": (100_000, "for `stored`"),
    "history": (50_000, "matches for `aged`, against a hundredth as many"),
    "spectators": (1000, "for `spectators`"),
    "audience": (200, "seats for `quiz`, against half as many and 10, and for `patches`"),
    "questions": (3, "in each of its rounds"),
    "entrants": (200, "for `pairing`"),
    "sampling": (20.0, "seconds of each load, for `profile`"),
}
SPARE_FILES = 500


def read_options(arguments):
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "scenarios",
        nargs="*",
        help=f"of {', '.join(SCENARIOS)}; by default all before churn",
    )
    add("--alone", action="store_true", help="Tableside without its peers")
    add("--commit", default="HEAD", help="what `commit` compares this checkout with (HEAD)")
    add("--floods", nargs="+", choices=floods.FLOODS, default=[*floods.FLOODS], help="for `greedy`")
    add("--fsync", choices=["everysec", "always"], default="everysec", help="Redis's appendfsync")
    for name, (default, text) in SIZES.items():
        add(f"--{name}", type=type(default), default=default, help=f"{text} ({default:g})")
    options = parser.parse_args(arguments)
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario {', '.join(unknown)}")
    options.scenarios = options.scenarios or [name for name in SCENARIOS if name not in ON_REQUEST]
    compared = not options.alone and WITH_PEERS.intersection(options.scenarios)
    options.servers = ["tableside", *(PEERS if compared else ())]
    return options


def measure(options):
    report = Report()
    for scenario in dict.fromkeys(SCENARIOS[name] for name in options.scenarios):
        print(f"{scenario.__name__}:", file=sys.stderr)
        scenario(options, report)
    return report


def main():
    options = read_options(sys.argv[1:])
    if len(meters.CORES) < 2:
        sys.exit("The server and the load each need a core.")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    if {"memory", "notices"} & set(options.scenarios) and options.sockets + SPARE_FILES > most:
        sys.exit(f"A process may open only {most} files. Raise `ulimit -Hn`, or lower --sockets.")
    if len(options.servers) > 1 and not (HERE / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit"], cwd=HERE, stdout=sys.stderr, check=True)
    with meters.pinned(meters.LOAD_CORE):
        report = measure(options)
    print(report.markdown(options))


if __name__ == "__main__":
    main()
