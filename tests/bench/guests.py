"""What a guest costs: the page, the seat, and the memory."""

import shutil
import sys
import time
from math import ceil
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.report import NAMES, Row, figure, verdict
from tests.bench.rounds import in_rounds, in_turns
from tests.bench.stage import Stage, side_by_side
from tests.support.clients import Organizer

WARM_UP_ROOMS = 100
ROOMS_A_TURN = 64
CHURN_ROOMS_A_SECOND = 10
CHURN_SAMPLES = 20
FLAT = 1.05
PAGE_KB = 60
IDLE_MICROSECONDS = 1
QUIET = ["--disable-background-networking", "--disable-component-update"]
QUIET += ["--disable-sync", "--disable-quic"]


def seat(options, report):
    """From the first request to the first view, with a quarter of a match's start."""
    turns = ceil(options.rooms / ROOMS_A_TURN)

    def one_round():
        with side_by_side(options.servers, options) as stages:
            for stage in stages.values():
                stage.ask("seat", rooms=options.rooms)
            spent = in_turns(stages, turns, lambda k: stages[k].measure("seat", rooms=ROOMS_A_TURN))
        guests = 4 * turns * ROOMS_A_TURN
        return {
            kind: {name: got[name] / guests * 1e6 for name in ("cpu", "redis")}
            for kind, got in spent.items()
        }

    got = in_rounds(options, one_round)
    ours, theirs = got["tableside"]["cpu"], got.get("colyseus", {}).get("cpu")
    report.compare("CPU to seat one guest", "µs", ours, "Colyseus", theirs, "at most", 1)
    rows = [[NAMES[kind], *figures.values()] for kind, figures in got.items()]
    report.detail("Seating", ["Server", "CPU µs a guest", "Of that, Redis"], rows)


def crowd(options, report):
    def trial(guests):
        with Stage("tableside", options) as stage:
            stage.ask("seat", rooms=min(options.rooms, WARM_UP_ROOMS))
            stage.ask("open", tables=1)
            stage.ask("screens")
            spent = stage.measure("crowd", guests=guests)
        return {"µs": spent["cpu"] / guests * 1e6}

    few, many = options.guests // 10, options.guests
    got = in_rounds(options, lambda: {guests: trial(guests) for guests in (few, many)})
    measure = f"CPU a guest, {many:,} on one code, dashboard and projector open"
    report.compare(measure, "µs", got[many]["µs"], f"{few} guests", got[few]["µs"], "at most", 1.5)


def memory(options, report):
    """The growth in resident memory, so each socket bears a quarter of its match."""

    def trial(kind):
        with Stage(kind, options) as stage:
            stage.ask("seat", rooms=1)
            before = stage.memory()
            stage.ask("seat", rooms=options.sockets // 4)
            idle = stage.measure("rest", seconds=options.idle)
            server, redis = (
                (new - old) / options.sockets / 1000
                for old, new in zip(before, stage.memory(), strict=True)
            )
        scale = 1e6 / options.sockets / idle["seconds"]
        resting = {name: idle[name] * scale for name in ("cpu", "redis")}
        return {"kB": server + redis, "redis kB": redis, **resting}

    kinds = [kind for kind in options.servers if kind != "boardgame"]
    got = in_rounds(options, lambda: {kind: trial(kind) for kind in kinds})
    ours, theirs = got["tableside"]["kB"], got.get("colyseus", {}).get("kB")
    measure = f"Memory for each idle socket, at {options.sockets:,}"
    report.compare(measure, "kB", ours, "Colyseus", theirs, "at most", 1.5)
    idle, target = got["tableside"]["redis"], f"at most {IDLE_MICROSECONDS} µs"
    ours, met = figure(idle, "µs a second"), verdict(idle <= IDLE_MICROSECONDS)
    report.rows.append(Row("Redis's CPU for each of those sockets", ours, "", "", target, met))
    rows = [[NAMES[kind], *figures.values()] for kind, figures in got.items()]
    headings = ["Server", "kB a socket", "Of that, Redis", "CPU µs a second", "Of that, Redis"]
    report.detail("Idle sockets", headings, rows)


def churn(options, report):
    """Redis is shown but not judged: it keeps every finished match, as it should."""
    samples, guests = [], 0
    with Stage("tableside", options, pin=False) as stage:
        stage.ask("seat", rooms=options.rooms)
        start = time.monotonic()
        for number in range(1, CHURN_SAMPLES + 1):
            while (now := time.monotonic()) < start + options.churn * number / CHURN_SAMPLES:
                rooms = min(options.rooms, CHURN_ROOMS_A_SECOND)
                guests += stage.ask("churn", rooms=rooms)["guests"]
                time.sleep(max(0, now + 1 - time.monotonic()))
            samples.append([round(now - start), guests, *(size / 1e6 for size in stage.memory())])
            print("churn:", *map(figure, samples[-1]), file=sys.stderr)
    # The first quarter is left for the caches to fill.
    quarter = CHURN_SAMPLES // 4
    early, late = (
        median(sample[2] for sample in part)
        for part in (samples[quarter : 2 * quarter], samples[-quarter:])
    )
    measure = f"The server's memory in the last quarter of {options.churn:g} s of churn"
    report.compare(measure, "MB", late, "the second quarter", early, "at most", FLAT)
    report.detail("Churn", ["Seconds", "Guests replaced", "Server, MB", "Redis, MB"], samples)


def page(options, report):
    """Headers and bodies as they cross the wire, and the socket's first frames."""
    sizes = []
    with Stage("tableside", options) as stage, stage.server.clients, sync_playwright() as driver:
        code = Organizer(stage.server).open_table("crazy-eights", 4)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        tab = browser.new_page(viewport={"width": 390, "height": 844})
        tab.on("websocket", lambda ws: ws.on("framereceived", lambda got: sizes.append(len(got))))
        network = tab.context.new_cdp_session(tab)
        network.on("Network.loadingFinished", lambda got: sizes.append(got["encodedDataLength"]))
        network.send("Network.enable")
        assert tab.goto(f"{stage.server.url}/t/{code}", wait_until="networkidle").ok
        browser.close()
    weight = sum(sizes) / 1000
    met = verdict(0 < weight < PAGE_KB)
    ratio, target = f"{weight / PAGE_KB:.2f} ×", f"under {PAGE_KB} kB"
    report.rows.append(
        Row("The join page, first visit", figure(weight, "kB"), "", ratio, target, met)
    )
