"""Who may do what, on every route and topic."""

from types import SimpleNamespace

import pytest

from server.routes import api, pages
from tests.support.clients import Organizer, Phone, refusal
from tests.support.servers import Server

OUTSIDERS = {
    "nobody": "sign_in_required",
    "guest": "forbidden",
    "account": "forbidden",
    "other_organizer": "forbidden",
}
INSIDERS = ["organizer", "other_admin", "helper"]

# In an order in which the organizer can do them all.
ORGANIZER_API = [
    ("GET", "/api/events/{code}", None),
    ("PATCH", "/api/events/{code}", {"start": "organizer"}),
    ("POST", "/api/events/{code}/update", None),
    ("POST", "/api/events/{code}/tables", {"count": 1}),
    ("DELETE", "/api/events/{code}/groups/{lobby}/bots", None),
    ("POST", "/api/events/{code}/move", {"player": "{player}", "table": 2}),
    ("PATCH", "/api/events/{code}/players/{player}", {"name": "Renamed"}),
    ("POST", "/api/events/{code}/players/{player}/remove", None),
    ("POST", "/api/events/{code}/players/{player}/readmit", None),
    ("POST", "/api/events/{code}/tables/{number}/code", None),
    ("POST", "/api/events/{code}/room/code", None),
    ("PATCH", "/api/events/{code}/tables/{number}", {"name": "By the window"}),
    ("POST", "/api/events/{code}/bots", {"table": 2}),
    ("POST", "/api/events/{code}/start", None),
    ("POST", "/api/events/{code}/groups/{group}/hold", None),
    ("DELETE", "/api/events/{code}/groups/{group}/hold", None),
    ("POST", "/api/events/{code}/groups/{group}/strike", {"id": "text"}),
    ("POST", "/api/events/{code}/groups/{group}/end", None),
    ("POST", "/api/events/{code}/projector-link", None),
    ("DELETE", "/api/events/{code}/projector-link", None),
    ("POST", "/api/events/{code}/tables/{number}/reset", None),
    ("DELETE", "/api/events/{code}/tables/{number}", None),
]
NOT_FOR_HELPERS = [
    ("POST", "/api/events/{code}/copy", None),
    ("POST", "/api/events/{code}/helpers", {"name": "Account"}),
    ("DELETE", "/api/events/{code}/helpers/{player}", None),
    ("DELETE", "/api/events/{code}", None),
]
ADMIN_API = [("POST", "/api/events/{code}/take-over", None)]
LACKING = {"hold": "not_ready", "strike": "not_found"}
"""What even the organizer is told, as this match has no clock and no texts."""
ORGANIZER_PAGES = [
    "/events/{code}",
    "/events/{code}/present",
    "/events/{code}/print",
    "/events/{code}/matches",
    "/events/{code}/results.csv",
    "/events/{code}/results.xlsx",
    "/events/{code}/tables/{number}/screen",
]


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        operator = Organizer(server)
        yield SimpleNamespace(
            server=server,
            nobody=Phone(server),
            guest=Phone(server).sit(Organizer(server).open_table(), "Guest"),
            helper=Phone(server).sign_up("Helper"),
            account=Phone(server).sign_up("Account"),
            other_admin=operator.promote("Other admin", "admin"),
            other_organizer=operator.promote("Other organizer", "organizer"),
            organizer=operator.promote("Organizer", "organizer"),
        )


@pytest.fixture
def ids(people):
    """An event with a match and a waiting player."""
    for who in *OUTSIDERS, *INSIDERS:
        getattr(people, who).hang_up()
    table = people.organizer.open_table()
    group, _, _ = (Phone(people.server).sit(table, name).group for name in "ABC")
    event = people.organizer.steer("POST", "/helpers", name="Helper")
    (lobby,) = event["tables"][0]["waiting"]
    seats = {"group": group, "lobby": lobby["id"], "player": lobby["seats"][0]["player"]}
    yield {"code": event["code"], "table": table, "number": 1, **seats}
    # Or the organizer would reach their limit of open events.
    people.other_admin.http.delete(f"/api/events/{event['code']}")


def ask(who, ids, method, path, body):
    if body and "player" in body:
        body = {**body, "player": ids["player"]}
    return who.http.request(method, path.format(**ids), json=body)


def test_every_route_of_an_event_is_listed_here():
    modules = api.events, pages.events, pages.screens, pages.reports
    served = {
        (method, route.path_format)
        for module in modules
        for route in module.routes
        for method in route.methods - {"HEAD"}
        if "/events/{code}" in route.path
    }
    every = ORGANIZER_API + NOT_FOR_HELPERS + ADMIN_API
    listed = {(method, path.replace("{lobby}", "{group}")) for method, path, _ in every}
    listed |= {("GET", path) for path in ORGANIZER_PAGES}
    assert served == listed


@pytest.mark.parametrize(("who", "code"), OUTSIDERS.items())
def test_nobody_else_steers_an_event(people, ids, who, code):
    before = people.organizer.event()
    for request in ORGANIZER_API + NOT_FOR_HELPERS + ADMIN_API:
        response = ask(getattr(people, who), ids, *request)
        assert response.status_code == (401 if who == "nobody" else 403), request
        assert response.json()["code"] == code
    assert people.organizer.event() == before


@pytest.mark.parametrize("who", INSIDERS)
def test_the_organizer_a_helper_or_any_admin_does_all_of_it(people, ids, who):
    admin = getattr(people, who)
    assert ids["code"] in admin.http.get("/events").text
    for page in ORGANIZER_PAGES:
        assert admin.http.get(page.format(**ids)).status_code == 200, page
    for kind in "event", "projector":
        assert admin.watch(f"{kind}:{ids['code']}")["name"] == "Games night"
    for request in ORGANIZER_API:
        response = ask(admin, ids, *request)
        lacking = LACKING.get(request[1].rpartition("/")[2])
        assert response.json()["code"] == lacking if lacking else response.is_success, request
    for request in NOT_FOR_HELPERS:
        response = ask(admin, ids, *request)
        assert response.status_code == 403 if who == "helper" else response.is_success, request


@pytest.mark.parametrize("by", ["organizer", "helper"])
def test_a_helper_who_is_dismissed_or_steps_down_loses_what_they_watch(people, ids, by):
    people.organizer.change(spectators="organizer")
    topics = {f"event:{ids['code']}", f"projector:{ids['code']}", f"group:{ids['group']}"}
    for topic in topics:
        people.helper.command("watch", id=topic, topic=topic)
    (helper,) = people.organizer.event()["helpers"]
    getattr(people, by).api("DELETE", f"/events/{ids['code']}/helpers/{helper['player']}")
    errors = [people.helper.receive_until(lambda frame: frame["type"] == "error") for _ in topics]
    assert {(each["id"], each["code"]) for each in errors} == {(id, "forbidden") for id in topics}


def test_a_new_helpers_open_socket_is_told_the_names(people, ids):
    topic = f"group:{ids['group']}"
    assert people.account.watch(topic)["seats"][0]["name"] == "Seat 1"
    people.organizer.steer("POST", "/helpers", name="account")
    people.account.wait_for(lambda state: state["seats"][0]["name"] == "A", topic)


def test_only_an_admin_takes_an_event_over(people, ids):
    for who in people.organizer, people.helper:
        assert ask(who, ids, *ADMIN_API[0]).status_code == 403
    assert ask(people.other_admin, ids, *ADMIN_API[0]).status_code == 200
    assert refusal(people.organizer.event).code == "forbidden"


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("GET", "/admin", None),
        ("GET", "/metrics", None),
        ("GET", "/api/people", None),
        ("PUT", "/api/people/{player}/admin", None),
        ("PUT", "/api/people/{player}/organizer", None),
        ("POST", "/api/people/{player}/reset-link", None),
        ("DELETE", "/api/people/{player}", None),
        ("POST", "/api/games/liars-dice/members", {"name": "Organizer"}),
        ("POST", "/api/games/liars-dice/consent", {"version": "any"}),
        ("POST", "/api/games/liars-dice/takedown", None),
    ],
)
def test_an_organizer_has_no_power_of_an_admins(people, ids, method, path, body):
    assert ask(people.organizer, ids, method, path, body).status_code == 403


@pytest.mark.parametrize(("who", "code"), OUTSIDERS.items())
def test_nobody_else_sees_an_events_pages_or_topics(people, ids, who, code):
    phone = getattr(people, who)
    for page in ORGANIZER_PAGES:
        response = phone.http.get(page.format(**ids))
        assert response.status_code == (303 if who == "nobody" else 403), page
        assert ids["table"] not in response.text
    assert ids["code"] not in phone.http.get("/events").text
    for kind in "event", "projector":
        assert refusal(phone.watch, f"{kind}:{ids['code']}").code == code
    assert refusal(phone.watch, f"table-screen:{ids['code']}:1").code == code


@pytest.mark.parametrize(
    ("who", "api_status", "form_status", "list_status"),
    [
        ("nobody", 401, 303, 303),
        ("guest", 403, 403, 403),
        ("account", 403, 403, 200),
        ("other_admin", 201, 200, 200),
        ("other_organizer", 201, 200, 200),
    ],
)
def test_only_an_organizer_or_an_admin_opens_an_event(
    people, who, api_status, form_status, list_status
):
    http = getattr(people, who).http
    settings = {"name": "Mine", "game": "four-in-a-row", "seats": 2, "tables": 1}
    assert http.post("/api/events", json=settings).status_code == api_status
    assert http.get("/games/four-in-a-row/event").status_code == form_status
    posted = http.post("/games/four-in-a-row/event", data=settings)
    assert posted.headers.get("location", "").startswith("/events/") == (api_status == 201)
    assert http.get("/events").status_code == list_status


@pytest.mark.parametrize("who", [*OUTSIDERS, *INSIDERS])
def test_what_is_open_to_anyone(people, ids, who):
    phone = getattr(people, who)
    for page in "/", "/healthz", "/games/liars-dice", "/join", "/t/{table}", "/t/{table}/qr.svg":
        response = phone.http.get(page.format(**ids))
        assert response.status_code == 200, page
        assert who in INSIDERS or ids["code"] not in response.text
    assert phone.watch(f"table:{ids['table']}")["taken"] == 1


@pytest.mark.parametrize("who", [*OUTSIDERS, *INSIDERS])
@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ({}, {*OUTSIDERS, *INSIDERS}),
        ({"access": "signed_in"}, {"account", "other_organizer", *INSIDERS}),
        ({"spectators": "organizer"}, set(INSIDERS)),
    ],
)
def test_who_may_watch_a_match(people, ids, who, rules, allowed):
    people.organizer.change(**rules)
    phone, topic = getattr(people, who), f"group:{ids['group']}"
    assert (phone.http.get(f"/g/{ids['group']}").status_code == 200) == (who in allowed)
    if who in allowed:
        assert phone.watch(topic)["seats"][0]["name"] == ("A" if who in INSIDERS else "Seat 1")
    else:
        assert refusal(phone.watch, topic).code in ("forbidden", "sign_in_required")
    screen = phone.http.get(f"/g/{ids['group']}/screen")
    assert (screen.status_code == 200) == (who in allowed)
    assert who in INSIDERS or not (ids["code"] in screen.text or ids["table"] in screen.text)


@pytest.mark.parametrize(
    ("who", "code"), [*OUTSIDERS.items(), *((who, "forbidden") for who in INSIDERS)]
)
def test_only_a_seated_player_acts_in_a_group(people, ids, who, code):
    command = getattr(people, who).command
    for type in "move", "leave", "again", *([] if who in INSIDERS else ["start"]):
        assert refusal(command, type, group=ids["group"], turn=1, move=3).code == code


def test_a_spectator_is_sent_away_when_the_rules_close(people, ids):
    spectator = Phone(people.server)
    spectator.command("watch", id="mine", topic=f"group:{ids['group']}")
    people.organizer.change(spectators="organizer")
    error = spectator.receive_until(lambda frame: frame["type"] == "error")
    assert (error["id"], error["code"]) == ("mine", "forbidden")


def test_a_projector_link_only_shows_and_can_be_withdrawn(people, ids):
    key = people.organizer.steer("POST", "/projector-link")["projector_key"]
    screen, page = Phone(people.server), f"/events/{ids['code']}/present?key={key}"
    assert screen.http.get(page).status_code == 200
    assert screen.watch(f"projector:{ids['code']}:{key}")["tables"][0]["code"] == ids["table"]
    assert refusal(screen.watch, f"event:{ids['code']}:{key}").code == "invalid"
    people.organizer.steer("DELETE", "/projector-link")
    assert screen.receive_until(lambda frame: frame["type"] == "error")["code"] == "forbidden"
    assert screen.http.get(page).status_code == 403


def test_a_projector_link_opens_its_own_events_big_screens(people, ids):
    people.organizer.change(spectators="organizer")
    key = people.organizer.steer("POST", "/projector-link")["projector_key"]
    people.organizer.open_table()
    foreign = people.organizer.steer("POST", "/projector-link")["projector_key"]
    for page in "/g/{group}/screen", "/events/{code}/tables/1/screen":
        for given, status in (key, 200), (foreign, 403):
            response = people.nobody.http.get(page.format(**ids), params={"key": given})
            assert response.status_code == status, page


@pytest.mark.parametrize("token", ["wrong", "the-admin-token"])
def test_an_unknown_token_is_nobody(people, token):
    assert refusal(Organizer(people.server, token).open_event).code == "sign_in_required"


def test_a_matchs_page_gives_its_tables_code_only_where_one_was_known(people):
    table = people.organizer.open_table()
    page = "/g/" + people.organizer.steer("POST", "/bots", table=1)["group"]
    assert table not in people.account.http.get(page).raise_for_status().text
    people.account.http.get(f"/t/{table}")
    assert table in people.account.http.get(page).text
