"""The browser's codec, against Python's msgpack."""

from pathlib import Path

import msgpack
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playwright.sync_api import Error

SOURCE = Path(__file__).parents[2] / "web/static/js/msgpack.js"
LARGEST = 2**53 - 1

EDGES = [
    sign * (2**bits + step)
    for sign in (1, -1)
    for bits in (5, 7, 8, 15, 16, 31, 32)
    for step in (-1, 0, 1)
]
SIZES = [0, 15, 16, 31, 32, 255, 256, 65535, 65536]

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-LARGEST, LARGEST)
    # JavaScript cannot tell 1.0 from 1.
    | st.floats(allow_nan=False).filter(lambda x: not x.is_integer() or abs(x) > LARGEST)
    | st.text()
    | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page() as page:
        page.route("**/", lambda route: route.fulfill(content_type="text/html", body=""))
        page.route("**/msgpack.js", lambda route: route.fulfill(path=SOURCE))
        page.goto("http://localhost/")
        page.evaluate("""async () => {
            const { encode, decode } = await import("/msgpack.js");
            const digits = (byte) => byte.toString(16).padStart(2, "0");
            window.pack = (value) => Array.from(encode(value), digits).join("");
            // From inside a larger buffer, as a slice of a frame would be.
            window.unpack = (hex) => decode(
                Uint8Array.from(`00${hex}`.match(/../g), (pair) => parseInt(pair, 16)).subarray(1),
            );
        }""")
        yield page


def through_browser(page, packed):
    return bytes.fromhex(page.evaluate("(hex) => pack(unpack(hex))", packed.hex()))


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(values)
@example([*EDGES, LARGEST, -LARGEST, -0.0])
@example({"\ufeffkey": "\ufefftext", "__proto__": {"admin": True}, "constructor": [[], [[1]]]})
def test_a_value_survives_decoding_and_encoding(page, value):
    packed = msgpack.packb(value)
    returned = through_browser(page, packed)
    # JavaScript puts keys that look like numbers first, so the bytes may be in another order.
    assert msgpack.unpackb(returned) == value
    assert sorted(returned) == sorted(packed)


@pytest.mark.parametrize("size", SIZES)
def test_every_size_of_header(page, size):
    packed = msgpack.packb(["x" * size, bytes(size), [0] * size, {f"k{n}": 0 for n in range(size)}])
    assert through_browser(page, packed) == packed


def test_values_mean_the_same_on_both_sides(page):
    value = {"text": "é🎲", "numbers": [*EDGES, 1.5], "flags": [True, False, None]}
    assert page.evaluate("(hex) => unpack(hex)", msgpack.packb(value).hex()) == value
    assert bytes.fromhex(page.evaluate("(value) => pack(value)", value)) == msgpack.packb(value)
    single = msgpack.packb(0.25, use_single_float=True)
    assert page.evaluate("(hex) => unpack(hex)", single.hex()) == 0.25


def test_a_proto_key_stays_data(page):
    packed = msgpack.packb({"__proto__": {"admin": True}})
    probe = "(hex) => [Object.keys(unpack(hex)), 'admin' in unpack(hex)]"
    assert page.evaluate(probe, packed.hex()) == [["__proto__"], False]


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (b"", "cut short"),
        (b"\xa5abc", "cut short"),
        (b"\xdd\xff\xff\xff\xff", "cut short"),
        (b"\x01\x02", "bytes follow"),
        (b"\xc1", "not supported"),
        (msgpack.packb(msgpack.ExtType(1, b"x")), "not supported"),
        (msgpack.packb(LARGEST + 1), "too large"),
        (msgpack.packb(-LARGEST - 1), "too large"),
        (msgpack.packb({1: 2}), "must be strings"),
    ],
)
def test_bad_bytes_are_refused_with_the_cause(page, packed, cause):
    with pytest.raises(Error, match=cause):
        through_browser(page, packed)


@pytest.mark.parametrize("source", ["new Date()", "new Map()", "1n", "[() => {}]"])
def test_only_plain_values_are_encoded(page, source):
    with pytest.raises(Error, match="only plain values"):
        page.evaluate(f"pack({source})")
