"""An event with rounds in a `World`."""

from protocol.rounds import EnterResult
from rooms.records import Group
from rooms.rounds import judging


class Night:
    def __init__(self, world, players, **settings):
        self.world = world
        self.event = world.open_event(**{"rounds": "swiss", "seats": 2, "tables": 4} | settings)
        self.people = {}
        for number in range(1, players + 1):
            self.join(f"Guest {number}")

    def join(self, name):
        person = self.world.guest(name)
        self.people[person.id] = person
        self.world.enter(person, self.event)
        return person

    def do(self, command, *args):
        return self.world.organize(self.event, command, *args)

    def next_round(self):
        self.round = self.world.next_round(self.event)
        return self.round

    @property
    def groups(self):
        return self.world.reading().get_all(Group, (each.group for each in self.round.placings))

    @property
    def placed(self):
        return {id for each in self.round.placings for id in each.players} | set(self.round.byes)

    def seated(self, group):
        return [self.people[id] for id in group.players]

    def finish(self):
        """The first seat wins each match that runs."""
        for group in self.groups:
            if group.phase == "playing":
                self.world.move(self.seated(group)[0], group, "win")

    def play_round(self):
        self.next_round()
        self.finish()
        return self.round

    def enter_result(self, round, group, kind, *winners):
        self.do(judging.enter_result, round.number, group.id, EnterResult(kind, list(winners)))

    @property
    def state(self):
        return self.world.see(self.world.organizer, f"rounds:{self.event.id}")

    def row(self, person):
        return next(row for row in self.state.standings if row.player == person.id)

    def phone(self, person):
        return self.world.see(person, f"entrant:{self.event.room}")
