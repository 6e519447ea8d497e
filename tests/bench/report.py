"""The benchmark's results as Markdown."""

import json
import operator
import platform
import re
import subprocess
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tests.bench import meters
from tests.bench.stage import HERE, PEERS, VARIANTS

NAMES = {"tableside": "Tableside", **PEERS, **VARIANTS}
TESTS = {"at least": operator.ge, "at most": operator.le}


class Row(NamedTuple):
    measure: str
    ours: str
    against: str
    ratio: str
    target: str
    verdict: str


class Report:
    def __init__(self):
        self.rows = []
        self.details = []

    def compare(self, measure, unit, ours, other, theirs, test, bound):
        """`theirs` is None if that server was left out."""
        target = f"{test} {bound:g} ×"
        if theirs is None:
            self.rows.append(Row(measure, figure(ours, unit), other, "", target, "not compared"))
            return
        ratio = ours / theirs
        against = f"{other}: {figure(theirs, unit)}"
        met = verdict(TESTS[test](ratio, bound))
        self.rows.append(Row(measure, figure(ours, unit), against, f"{ratio:.2f} ×", target, met))

    def detail(self, title, headings, rows):
        self.details.append(f"### {title}\n\n{table(headings, rows)}")

    def markdown(self, options):
        headings = ["Measure", "Tableside", "Against", "Ratio", "Target", "Result"]
        targets = [table(headings, self.rows)] if self.rows else []
        return "\n\n".join([*targets, *self.details, setting(options)])


def verdict(met):
    return "met" if met else "**missed**"


def figure(value, unit=""):
    if isinstance(value, str):
        return value
    digits = 0 if abs(value) >= 100 or isinstance(value, int) else 1 if abs(value) >= 10 else 2
    return f"{value:,.{digits}f} {unit}".strip()


def table(headings, rows):
    lines = [f"| {' | '.join(map(figure, row))} |" for row in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def setting(options):
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1]
    kilobytes = int(Path("/proc/meminfo").read_text().split()[1])
    pinned = json.loads((HERE / "package.json").read_text())["dependencies"]
    versions = {
        "Tableside": version("tableside"),
        "Python": platform.python_version(),
        "uvicorn": version("uvicorn"),
        "Redis": _version_of("redis-server"),
        "Node": _version_of("node"),
        **{name: pinned[name] for name in ("@colyseus/core", "boardgame.io")},
    }
    return (
        f"{date.today()}: {processor or platform.machine()}, {len(meters.CORES)} cores, "
        f"{kilobytes / 2**20:.0f} GiB, Linux {platform.release()}.\n"
        f"{', '.join(f'{name} {number}' for name, number in versions.items())}.\n"
        f"Medians of {options.rounds} rounds. Moves are measured in {options.rooms} rooms, for "
        f"{options.seconds:g} s in {options.turns} turns. "
        f"Redis has `appendonly yes` and `appendfsync {options.fsync}`."
    )


def _version_of(program):
    printed = subprocess.check_output([program, "--version"], text=True)
    return re.search(r"\d+(\.\d+)+", printed)[0]
