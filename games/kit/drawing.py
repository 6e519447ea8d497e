"""Varies a message, so that nobody hears a line again before they have heard the others."""

from collections.abc import Sequence

from games.kit.chance import Chance

FIXED_SEED = "tableside"


def next_line(pool: str, size: int, used: Sequence[int], seed: str | None = None) -> int | None:
    """The position of the next of a pool's `size` lines, or None if it has none.

    `used` is every position that this pool has given under this seed, oldest first.
    """
    if size < 1:
        return None
    round_number, taken = divmod(len(used), size)
    start = len(used) - taken
    order = _shuffle(seed or FIXED_SEED, pool, round_number, size)
    if round_number and order[0] == used[start - 1]:
        order[:2] = reversed(order[:2])
    return next(line for line in order if line not in used[start:])


def _shuffle(seed: str, pool: str, round_number: int, size: int) -> list[int]:
    # The length keeps the seed "ab" with the pool "c" apart from "a" with "bc".
    key = f"{round_number}:{len(seed)}:{seed}{pool}"
    return Chance(key.encode(errors="surrogatepass")).shuffled(range(size))
