"""Who plays with whom in a round, and at which table. It knows no record.

It imports nothing else of `rooms`. A large room takes seconds, so no command may call `pair`.
"""

from rooms.pairing.requests import Contender, Pairing, PairingRequest, Placed, TableOffer
from rooms.pairing.rounds import pair

__all__ = ["Contender", "Pairing", "PairingRequest", "Placed", "TableOffer", "pair"]
