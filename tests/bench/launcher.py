"""`tableside`, with the benchmark's game among the bundled ones.

With BENCH_TALLY set, it adds a letter to that file for each piece of work done for spectators.
With BENCH_SAMPLES set, it adds its stack to that file each time that it has used some more CPU.
BENCH_LIBRARY names a library to use in place of some of our plumbing.
"""

import os
import signal
from pathlib import Path
from traceback import walk_stack

from games.runtime import folder

GAME = Path(__file__).with_name("top_card")
TALLIED = {"v": "public views made", "s": "snapshots encoded", "f": "frames encoded"}
SAMPLE_SECONDS = 0.004

_NO_SEAT = b"\xa3you\xc0"


def keep_tally(file):
    from server.realtime import feed
    from server.realtime.outbox import Outbox

    load_rules, encode, show = folder.load_rules, feed.encode, Outbox.show
    frames = {}

    def counted_rules(path):
        rules = load_rules(path)
        view = rules.view

        def counted_view(game, seat):
            if seat is None:
                file.write(b"v")
            return view(game, seat)

        rules.view = counted_view
        return rules

    def counted_encode(frame):
        if frame.state.you is None:
            file.write(b"s")
        return encode(frame)

    def counted_show(outbox, topic, frame, update):
        # By identity, so equal bytes encoded twice count twice. Keeping them keeps ids apart.
        if _NO_SEAT in frame and id(frame) not in frames:
            frames[id(frame)] = frame
            file.write(b"f")
        show(outbox, topic, frame, update)

    folder.load_rules, feed.encode, Outbox.show = counted_rules, counted_encode, counted_show


def keep_samples(file):
    """By a timer of CPU time. A profiler in another process sees mostly the system's calls."""

    def sample(_, frame):
        # Python takes a signal as the next function begins, which has had none of that time.
        if frame.f_lineno == frame.f_code.co_firstlineno:
            frame = frame.f_back
        stack = (
            f"{each.f_globals.get('__name__')}:{each.f_code.co_qualname}:{line}"
            for each, line in walk_stack(frame)
        )
        file.write(" ".join(stack).encode() + b"\n")

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, SAMPLE_SECONDS, SAMPLE_SECONDS)


if __name__ == "__main__":
    games = folder.bundled() | {"top-card": GAME}
    folder.bundled = lambda: games
    if tally := os.environ.get("BENCH_TALLY"):
        keep_tally(Path(tally).open("ab", buffering=0))  # noqa: SIM115
    if samples := os.environ.get("BENCH_SAMPLES"):
        keep_samples(Path(samples).open("ab", buffering=0))  # noqa: SIM115
    if library := os.environ.get("BENCH_LIBRARY"):
        from tests.bench import libraries

        getattr(libraries, library.replace("-", "_"))()

    from server.cli import main

    main()
