"""A shared machine's speed can halve from one second to the next. These spread that over all."""

import sys
from collections import Counter
from statistics import median


def in_rounds(options, one_round):
    """For each kind, the median of each figure. `one_round()` returns the figures by kind."""
    rounds = []
    for number in range(1, options.rounds + 1):
        rounds.append(one_round())
        for kind, figures in rounds[-1].items():
            shown = ", ".join(f"{name} {value:.5g}" for name, value in figures.items())
            print(f"round {number}, {_name(kind)}: {shown}", file=sys.stderr)
    return {
        kind: {name: median(each[kind][name] for each in rounds) for name in figures}
        for kind, figures in rounds[0].items()
    }


def in_turns(kinds, turns, measure):
    """For each kind, the sums of what `measure(kind)` returns. The order goes to and fro."""
    sums = {kind: Counter() for kind in kinds}
    for turn in range(turns):
        for kind in reversed(sums) if turn % 2 else sums:
            sums[kind].update(measure(kind))
    return sums


def _name(kind):
    return " ".join(kind) if isinstance(kind, tuple) else kind
