from tests.support.clients import Organizer, Phone, refusal
from tests.support.servers import Server

GAME = "/games/four-in-a-row"


def test_pruning_takes_the_replay_and_leaves_the_result_the_figures_and_the_feedback(tmp_path):
    with Server(tmp_path) as server:
        organizer, designer = Organizer(server), Phone(server).sign_up("Designer")
        organizer.api("POST", f"{GAME}/members", name="Designer")
        table = organizer.open_table()
        ada, ben, running, _ = (Phone(server).sit(table, name) for name in "ABCD")
        for phone, column in ([(ada, 0), (ben, 1)] * 4)[:7]:
            phone.move(column)
        running.move(3)
        ada.api("PUT", f"/groups/{ada.group}/feedback", comment="Kept")
        replay = f"/groups/{ada.group}/replay"

        def kept():
            files = [designer.http.get(f"{GAME}/{n}.csv").text for n in ("matches", "feedback")]
            return files, ada.refresh(), "1 finished" in designer.http.get(GAME).text

        before = kept()
        assert "and 8 moves" in server.run("export", tmp_path / "backup")
        assert "and 8 moves" in Server(tmp_path / "other").run("import", tmp_path / "backup")
        assert "Deleted the moves of 0 matches" in server.run("prune", "--older-than", 1)
        assert "Would delete the moves of 1 match." in server.run(
            "prune", "--older-than", 0, "--dry-run"
        )
        assert len(ada.api("GET", replay)["steps"]) == 8

        assert "Deleted the moves of 1 match." in server.run("prune", "--older-than", 0)

        assert "no longer kept" in refusal(ada.api, "GET", replay).message
        assert kept() == before
        assert before[-1]
        organizer.steer("POST", f"/groups/{running.group}/end")
        assert len(running.api("GET", f"/groups/{running.group}/replay")["steps"]) == 2


def test_it_takes_a_number_of_days(tmp_path):
    for days in [], ["--older-than", "-1"], ["--older-than", "soon"], ["--older-than", "nan"]:
        assert "--older-than" in Server(tmp_path).run("prune", *days, succeeds=False)
