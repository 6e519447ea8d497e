from scripts.game_messages import game_keys
from tests.games.toys import write_toy

ROOM = """
    said: list[Typed] = []
    until: float = 20
    def inputs(self, seat): return [TextInput("line")]
    def refuse(self, seat, move): return "Never said" if move["line"].text == "rare" else None
    def then(self, seat, move, step):
        self.said += [move["line"]] if isinstance(move, dict) else []
        step.announce("whispered".title(), to=[seat])
        if self.made > 99:
            step.alert("Never shown")
    def wakes_at(self): return self.until
    def wake(self, step): self.until += 20; step.announce("woken".title())
    def join(self, seat, step): step.announce("joined".title())
    def team(self, seat): return ["Owls", "Foxes"][seat % 2]
    def screen(self): return [Covered([Banner("big".title()), *map(Text, self.said)], "Cover")]
    def view(self, seat): return [InputBox("line", "Label", "Action", "Hint")]
"""


def test_all_that_a_room_game_says_is_found_and_nothing_that_was_typed(tmp_path):
    write_toy(tmp_path, ROOM, players=(2, 3), base="RoomGame", manifest="latecomers = true")
    assert set(game_keys(tmp_path)) == {
        *("Toy", "Never said", "Never shown", "Whispered", "Woken", "Joined", "Owls", "Foxes"),
        *("Big", "Cover", "Label", "Action", "Hint"),
    }
