from msgspec import msgpack

from games.bundled.quiz_show.game import QuizShow
from games.bundled.quiz_show.questions import QUESTIONS
from games.kit import Chance, Step
from games.runtime.folder import load_rules
from protocol.codec import encode
from protocol.tallies import Outline
from tests.support.quiz_room import copy_of_quiz


def at(time):
    return Step(b"quiz", 1, time)


def opening(seats, rules=QuizShow, seed=b"quiz", **options):
    options = {"questions": "5", "order": "sheet", "teams": "0"} | options
    return rules.setup(seats, Step(seed, 0, 0, options=options))


def right(game):
    return game.tiles.index(0)


def wrong(game):
    return game.tiles.index(1)


def run_out(game):
    """Let the clock end the match. Returns all that was tallied."""
    marks = []
    while not game.result():
        game.wake(step := at(game.wakes_at()))
        marks += step.marks
    return marks


def test_the_sample_is_in_both_languages_and_describes_its_pictures():
    assert len(QUESTIONS) >= 30
    for each in QUESTIONS:
        assert each.question.texts.keys() == {"en", "pl"}
        assert not each.image or each.image_text.texts.keys() == {"en", "pl"}


def test_the_right_answer_can_be_on_any_tile_and_the_moves_are_the_same():
    games = [opening(1, seed=bytes([seed])) for seed in range(30)]
    assert {right(game) for game in games} == {0, 1, 2, 3}
    assert all(game.moves(0) == [0, 1, 2, 3] for game in games)


def test_a_right_answer_scores_by_its_speed_once_all_have_answered():
    game = opening(3)
    game.play(0, right(game), at(0))
    game.play(1, right(game), at(15))
    assert (game.phase, game.scores) == ("question", [0, 0, 0])
    game.play(2, wrong(game), at(16))
    assert (game.phase, game.scores, game.wakes_at()) == ("reveal", [1000, 625, 0], 21)
    tile = game.view(2)[-1].tiles[right(game)]
    assert (tile.count, tile.verdict, tile.chosen) == (2, "right", False)


def test_an_answer_changes_no_other_phone():
    game = opening(3)
    before = encode([game.view(1), game.view(None)])
    game.play(0, right(game), at(1))
    assert encode([game.view(1), game.view(None)]) == before


def test_a_latecomer_is_waited_for_and_someone_who_has_left_is_not():
    game = opening(2)
    game.join(2, at(1))
    game.play(0, right(game), at(2))
    game.leave(1, at(3))
    assert game.phase == "question"
    game.leave(2, at(4))
    assert game.phase == "reveal"


def test_the_team_with_the_best_average_wins():
    game = opening(3, teams="2")
    for seat, time in enumerate([0, 4, 10]):
        game.play(seat, right(game), at(time))
    run_out(game)
    assert (game.result().winners, game.result().scores) == ((1,), (1000, 900, 750))


def test_a_bot_is_right_more_often_than_a_guess_but_not_always():
    game, chance = opening(1), Chance(b"bot")
    assert 80 < sum(game.bot(0, chance) == right(game) for _ in range(200)) < 120


def test_the_report_is_told_how_the_room_answered():
    game = opening(3)
    game.play(0, right(game), at(1))
    game.play(1, wrong(game), at(1))
    row = "1. Which planet is closest to the Sun?"
    cells = [(mark.column, mark.label, mark.amount) for mark in run_out(game) if mark.row == row]
    assert cells == [
        ("Asked", "", 3),
        ("No answer", "", 1),
        ("Right", "Mercury", 1),
        ("Wrong 1", "Venus", 1),
        ("Wrong 2", "Mars", 0),
        ("Wrong 3", "Earth", 0),
    ]


def test_a_teachers_text_is_shown_as_it_is(tmp_path):
    sheet = [{"Question": "What is {all} [coin] 100%?", "Answer": "Leaders", "Wrong 3": 0}]
    game = opening(1, load_rules(copy_of_quiz(tmp_path / "quiz", sheet)))
    _, prompt, tiles = msgpack.decode(encode(game.view(0)))
    assert prompt["text"]["texts"] == {"en": sheet[0]["Question"]}
    assert {tile["label"]["texts"]["en"] for tile in tiles["tiles"]} == {"Leaders", "0"}
    run_out(game)
    assert game.asked == 1


def test_a_long_sheet_is_asked_in_its_order_and_fits_the_report(tmp_path):
    rows = 500
    answers = {f"wrong {number}": f"{'very ' * 50}wrong {number}" for number in range(1, 6)}
    sheet = [{"question": f"{'Why ' * 99}{row}?", "answer": row, **answers} for row in range(rows)]
    game = opening(1, load_rules(copy_of_quiz(tmp_path / "quiz", sheet)), questions="all")
    marks, outline = run_out(game), Outline({})
    assert game.deck == list(range(rows))
    assert len({(mark.table, mark.row, mark.column) for mark in marks}) == 8 * rows
    assert not any(outline.take(mark.table, mark.row, mark.column) for mark in marks)
