"""A game that keeps the evidence: it shows every move so far, and would take the same one twice.

All seats act at once, until each has played "done". Every secret says whose it is.
"""

from games.kit import Game, Hidden, Text, ended

MARKS = 100


class Ledger(Game):
    secrets: list[Hidden[str]]
    entries: list[str] = []  # noqa: RUF012 (a Struct copies its defaults)

    @classmethod
    def setup(cls, seats, step):
        def secret(owner):
            return f"secret-{owner}-{step.token(8).hex()}"

        return cls([*(Hidden(secret(n), [n]) for n in range(seats)), Hidden(secret("nobody"))])

    def moves(self, seat):
        return [] if f"{seat}:done" in self.entries else [*range(MARKS), "done"]

    def play(self, seat, move, step):
        self.entries.append(f"{seat}:{move}")

    def view(self, seat):
        known = [Text(secret.value) for secret in self.secrets if secret.known_to(seat)]
        return [Text(" ".join(self.entries)), *known]

    def result(self):
        seats = range(len(self.secrets) - 1)
        return None if any(self.moves(seat) for seat in seats) else ended()
