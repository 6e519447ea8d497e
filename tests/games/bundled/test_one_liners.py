from games.bundled.one_liners.game import LINE, OneLiners
from games.bundled.one_liners.prompts import CUES, STOCK
from games.kit import Chance, Step, Typed
from protocol.codec import encode


def at(time=0):
    return Step(b"lines", 1, time)


def opening(seats=4, rounds=3, seed=b"lines"):
    return OneLiners.setup(seats, Step(seed, 0, 0, options={"rounds": rounds, "writing": "60"}))


def write(game, *seats):
    for seat in seats:
        game.play(seat, {"line": Typed(seat, f"joke {len(game.asked)} of {seat}")}, at())


def play_round(game, *authors):
    """Each seat votes for the line of this author. It stops at the reveal."""
    write(game, *range(len(authors)))
    for seat, author in enumerate(authors):
        game.play(seat, game.place_of(author), at())
    game.wake(at())


def run_until(game, phase):
    while game.phase != phase:
        game.wake(at(game.wakes_at()))


def test_there_are_sixty_prompts_in_both_languages_with_stock_lines_for_a_full_table():
    for language in "en", "pl":
        assert len({cue.text.texts[language] for cue in CUES}) == len(CUES) >= 60
        assert max(len(line.texts[language]) for line in STOCK.values()) <= LINE.max_length
    assert all(len(set(cue.stock_lines(Chance(b"any")))) >= 12 for cue in CUES)


def test_it_begins_with_the_writing_and_votes_once_all_have_written():
    game = opening()
    assert [(game.inputs(seat), game.moves(seat)) for seat in range(4)] == [([LINE], [])] * 4
    write(game, 0, 1, 2)
    assert (game.phase, game.inputs(0), game.inputs(3)) == ("write", [], [LINE])
    assert b"joke" not in encode([game.screen(), game.view(None), game.view(3)])
    write(game, 3)
    for seat in range(4):
        assert {*game.moves(seat)} == {0, 1, 2, 3} - {game.place_of(seat)}


def test_the_prompt_itself_is_refused_in_either_language():
    game = opening()
    for prompt in game.cue().text.texts.values():
        assert game.refuse(0, {"line": Typed(1, prompt.upper() + "!")})
    assert not game.refuse(0, {"line": Typed(1, "A goose")})


def test_the_order_of_the_lines_is_not_that_of_the_seats_or_of_writing():
    places = set()
    for number in range(30):
        game = opening()
        for seat in range(4):
            game.play(seat, {"line": Typed(seat, "joke")}, Step(b"lines", number, 0))
        places.add(game.place_of(0))
    assert places == {0, 1, 2, 3}


def test_a_vote_is_worth_100_the_favourite_100_more_and_the_last_round_double():
    game = opening(rounds=2)
    play_round(game, 1, 0, 0, 0)
    assert game.scores == [400, 100, 0, 0]
    run_until(game, "write")
    play_round(game, 2, 2, 1, 1)
    assert game.scores == [400, 700, 600, 0]
    run_until(game, "over")
    assert game.result().winners == (1,)
    assert b"joke 1 of 0" in encode(game.screen()), "the line of the night"


def test_the_house_makes_up_three_lines_and_the_late_still_vote():
    game = opening()
    write(game, 0)
    run_until(game, "vote")
    assert (len(game.lines), game.moves(3)) == (3, [0, 1, 2])
    game.play(3, game.moves(0)[0], at())
    run_until(game, "reveal")
    assert (game.scores, game.best) == ([0] * 4, None)


def test_a_room_that_does_nothing_gets_new_prompts_and_an_end():
    game = opening(rounds=len(CUES))
    run_until(game, "over")
    assert sorted(game.asked) == list(range(len(CUES)))
    assert game.result().scores == (0,) * 4


def test_twelve_bots_write_twelve_different_lines():
    game = opening(12)
    for seat in range(12):
        game.play(seat, {"line": Typed(seat, game.bot(seat, Chance(b"bot"))["line"])}, at())
    assert len({line.text for line in game.lines}) == 12
