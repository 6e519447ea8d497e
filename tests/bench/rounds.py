"""Rounds in alternating order, so that a machine's slow minute favours nobody."""

import sys
from statistics import median


def in_rounds(options, kinds, trial):
    """For each kind, the median of each figure that `trial(kind)` returns."""
    results = {kind: [] for kind in kinds}
    for number in range(options.rounds):
        for kind in reversed(results) if number % 2 else results:
            figures = trial(kind)
            results[kind].append(figures)
            shown = ", ".join(f"{_name(key)} {value:.5g}" for key, value in figures.items())
            print(f"round {number + 1}, {kind}: {shown}", file=sys.stderr)
    return {
        kind: {key: median(each[key] for each in rounds) for key in rounds[0]}
        for kind, rounds in results.items()
    }


def _name(key):
    return key if isinstance(key, str) else " ".join(key)
