"""What a long history costs: the game's page, and other tables' moves while it is worked on."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

from tests.bench import history, meters
from tests.bench.rounds import in_rounds, in_turns
from tests.bench.stage import Stage
from tests.support.clients import Organizer, Phone

GAME = "/games/top-card"
PAGES_A_TURN = 5
ROOMS = 20
RATE = 200
SLICE_SECONDS = 0.5


def aged(options, report):
    many, few = options.history, max(options.history // 100, 1)
    with _stage(options, many) as old, _stage(options, few) as young:
        stages = {many: old, few: young}
        members = {size: _member(stage) for size, stage in stages.items()}
        for query in "", "?by=event":
            got = in_rounds(options, partial(_pages, options, stages, members, query))
            measure = f"CPU for the game's page{query and ', by event'}, {many:,} matches"
            report.compare(
                measure, "ms", got[many]["ms"], f"{few:,}", got[few]["ms"], "at most", 1.5
            )
        _disturbances(options, report, old, members[many])


def _stage(options, matches):
    return Stage("tableside", options, prepare=partial(history.fill, count=matches))


def _member(stage):
    stage.push(stage.server.clients)
    member = Phone(stage.server).sign_up("Designer")
    Organizer(stage.server).api("POST", f"{GAME}/members", name="Designer")
    return member


def _pages(options, stages, members, query):
    def read(size):
        pids = stages[size].pids + stages[size].redis_pids
        before = meters.cpu_seconds(pids)
        for _ in range(PAGES_A_TURN):
            assert "Wins by seat" in members[size].http.get(GAME + query).text
        return {"ms": (meters.cpu_seconds(pids) - before) * 1000 / PAGES_A_TURN / options.turns}

    for size in stages:
        read(size)
    return in_turns(stages, options.turns, read)


def _disturbances(options, report, stage, member):
    """Each piece of work is followed by as long a time without it, for the usual figures."""
    admin, regulars = Organizer(stage.server), count()

    def fetch(path, times=1):
        for _ in range(times):
            with member.http.stream("GET", path) as response:
                response.raise_for_status()
                assert sum(map(len, response.iter_raw()))

    def export():
        # Beside the server, as it would be run.
        with meters.pinned(meters.SERVER_CORE):
            stage.server.run("export", stage.folder / "backup")

    works = {
        "the game's page is read": partial(fetch, GAME, times=20),
        "matches.csv is sent": partial(fetch, f"{GAME}/matches.csv"),
        "matches.xlsx is sent": partial(fetch, f"{GAME}/matches.xlsx"),
        "a player is erased": lambda: admin.api("DELETE", f"/people/regular{next(regulars)}"),
        "all is exported": export,
    }
    assert options.rounds <= history.REGULARS
    stage.ask("seat", rooms=min(options.rooms, ROOMS))
    stage.ask("play", seconds=options.warm_up)
    rows = []
    for name, work in works.items():
        got = in_rounds(options, partial(moves_during, stage, work))
        during, usual = got["during"], got["usual"]
        measure = f"Slowest move while {name}"
        report.compare(measure, "ms", during["slowest"], "usual p99", usual["p99"], "at most", 3)
        rows.append(
            [name, *(each[n] for n in ("p50", "p99", "slowest") for each in (during, usual))]
        )
    headings = [f"{name}{kind}" for name in ("p50", "p99", "Slowest") for kind in ("", ", usual")]
    report.detail("Moves meanwhile, in ms", ["While", *headings], rows)


def moves_during(stage, work):
    play, slices = partial(stage.ask, "play", seconds=SLICE_SECONDS, rate=RATE), 0
    stage.ask("latency")
    with ThreadPoolExecutor() as threads:
        working = threads.submit(work)
        while not (slices and working.done()):
            play()
            slices += 1
        working.result()
    during = stage.ask("latency")
    for _ in range(slices):
        play()
    return {"during": during, "usual": stage.ask("latency")}
