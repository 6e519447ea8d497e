"""A new guest who sits down in one command, as the seat route has them do."""

from rooms.lobby import seating


def sit_as_guest(draft, code, name, sign_in_id):
    return seating.sit(draft, seating.new_guest(draft, code, name, sign_in_id), code)
