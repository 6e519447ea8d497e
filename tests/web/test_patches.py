"""The browser applies what the server makes, and the page's socket keeps track of it."""

from pathlib import Path
from random import Random

import msgpack
import pytest

from games.runtime import folder
from protocol.patches import make_patch
from tests.rooms.screens import Screens
from tests.support.world import World, plain

SOURCES = Path(__file__).parents[2] / "web/static/js"

STUBS = {
    "api.js": "let n = 0; export class Refusal {} export const randomId = () => `${n++}`;",
    "notices.js": "export function showConnection() {}",
    "page.js": "export function syncClock() {} export const url = (path) => path;",
}


@pytest.fixture
def page(browser):
    """`socket.js` on a socket into which `arrive` puts frames. `shown` has what it made of them."""

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        if name in STUBS:
            route.fulfill(content_type="text/javascript", body=STUBS[name])
        else:
            route.fulfill(path=SOURCES / name)

    with browser.new_page() as page:
        page.route("**/", lambda route: route.fulfill(content_type="text/html", body=""))
        page.route("**/*.js", serve)
        page.goto("http://localhost/")
        page.evaluate("""async () => {
            window.WebSocket = class {
                constructor() { window.socket = this; }
                send() {}
            };
            const { watch } = await import("/socket.js");
            window.shown = [];
            window.follow = (topic) => watch(topic, (state, changes) => {
                shown.push(structuredClone({ state, changes }));
                for (const key in state) delete state[key];
            });
            window.arrive = (frames) => {
                for (const hex of frames) {
                    const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
                    socket.onmessage({ data: bytes.buffer });
                }
                return shown.splice(0);
            };
        }""")
        yield page


def arrive(page, *frames):
    return page.evaluate("(frames) => arrive(frames)", [frame.hex() for frame in frames])


def state_frame(text):
    return msgpack.packb({"type": "state", "topic": "t", "changes": [], "state": {"text": text}})


def record_ferry_lines():
    """One player's screen after a whole match."""
    world, game = World(), folder.bundled()["ferry-lines"]
    options = folder.read_manifest(folder.read_files(game)).options
    world.publish("ferry-lines", (2,), folder.load_rules(game), options=options)
    people, group = world.crowd(world.open_event(game="ferry-lines", seats=2), 2)
    with Screens(world) as screens:
        screen = screens.watch(people[0], group.key)
        screens.check()
        while (state := screen.shown[group.key]["state"])["phase"] == "playing":
            mover = people[state["acting"][0]]
            world.move(mover, group, plain(world.see(mover, group).moves)[0])
            screens.check()
    return screen


def test_a_page_that_spoils_its_states_sees_the_same_match_by_both_versions(page):
    screen = record_ferry_lines()
    assert [msgpack.unpackb(data)["type"] for data in screen.v2.sent].count("patch") > 20
    page.evaluate("(topic) => void follow(topic)", screen.frames[0]["topic"])
    expected = [{"state": each["state"], "changes": each["changes"]} for each in screen.frames]
    assert arrive(page, *screen.v1.sent) == expected
    assert arrive(page, *screen.v2.sent) == expected


def test_every_length_of_run_and_a_frame_of_several_parts(page):
    chance = Random(1)
    sizes = [*range(24), *range(265, 280), *range(520, 535), 70_000]
    texts = ["x" * size + chance.randbytes(size).hex()[:size] for size in sizes]
    texts += [texts[-1] + "é", ""]
    frames = list(map(state_frame, texts))
    patches = map(make_patch, ["t"] * len(frames), frames, frames[1:])
    page.evaluate("void follow('t')")
    assert [each["state"]["text"] for each in arrive(page, frames[0], *patches)] == texts


def test_a_patch_that_was_on_its_way_to_an_earlier_watch_is_dropped(page):
    first, second, third = map(state_frame, ["first", "second", "third"])
    page.evaluate("void (window.unwatch = follow('t'))")
    arrive(page, first)
    page.evaluate("unwatch(); void follow('t')")
    shown = arrive(page, make_patch("t", first, second), second, make_patch("t", second, third))
    assert [each["state"]["text"] for each in shown] == ["second", "third"]
