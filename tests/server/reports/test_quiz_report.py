"""A teacher's own sheet, from its upload to how the room answered."""

import csv
import re
from io import StringIO

from tests.support.clients import Organizer, Phone
from tests.support.clocked import ClockedServer
from tests.support.quiz_room import is_revealed, tiles

SHEET = "question,answer,wrong 1,wrong 2\n" + "".join(
    f"Question {number}?,<b>yes</b>,=no,Leaders\n" for number in range(1, 13)
)


def answer(phone, text):
    offered = tiles(phone.wait_for(lambda state: state["moves"]))
    phone.move(next(tile["move"] for tile in offered if tile["label"]["texts"]["en"] == text))


def test_a_quiz_that_is_stopped_early_reports_the_questions_that_were_answered(tmp_path):
    with ClockedServer(tmp_path) as server:
        teacher = Organizer(server, token=None).sign_up("Teacher", server.link("/setup/"))
        form = {"data": {"kind": "quiz", "title": "Test"}, "files": {"files": ("test.csv", SHEET)}}
        game = teacher.http.post("/api/games", **form).json()["game"]
        table = teacher.open_table(game, channel="playtest")
        ada, ben = (Phone(server).sit(table, name) for name in ("Ada", "Ben"))
        assert ada.wait_for(tiles)["options"] == {
            "questions": "all",
            "order": "sheet",
            "teams": "0",
        }
        for text in "<b>yes</b>", "=no":
            answer(ada, "<b>yes</b>")
            answer(ben, text)
            ada.wait_for(is_revealed)
            server.pass_time(5)
            ada.wait_for(lambda state: not tiles(state))
            server.pass_time(4)
        teacher.steer("POST", f"/groups/{ada.group}/end")

        def page(**query):
            return teacher.http.get(f"/games/{game}", params=query).text

        assert re.findall(r"\d\. Question \d", page()) == ["1. Question 1", "2. Question 2"]
        assert re.search(r"\d\. Question \d", page(order="least"))[0] == "2. Question 2"
        assert "&lt;b&gt;yes&lt;/b&gt;" in page()
        sheet = teacher.http.get(f"/games/{game}/tallies.csv").content.decode("utf-8-sig")

    rows = [row for row in csv.DictReader(StringIO(sheet)) if not row["option"]]
    assert [(row["column"], row["label"], row["total"]) for row in rows[5:]] == [
        ("Asked", "", "2"),
        ("No answer", "", "0"),
        ("Right", "<b>yes</b>", "1"),
        ("Wrong 1", "'=no", "1"),
        ("Wrong 2", "Leaders", "0"),
    ]
