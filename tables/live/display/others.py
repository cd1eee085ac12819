"""Most presses are somebody else's bet or card, so a page is sent only the other seats.

All of that is public, and needs no login. The page says whose it is, and what it shows, by a mark.
"""

from zlib import crc32

from tables.engine import PlayerSeat
from tables.felt.narration import narrate
from tables.live.room import Room
from tables.models import LiveSeat
from tables.play.display.shoe import piles_of

from .company import company_for
from .felt import Seen, felt_for


def others_for(room: Room, mine: LiveSeat, seen: Seen, mark: str) -> dict[str, object] | None:
    felt = felt_for(room, mine, seen)
    if not felt.seats[mine.place].mine:  # A bot is finishing its hand in that place.
        return None
    return {
        **redraw_context(room, mine, mark),
        "company": company_for(room, mine, seen),
        "left": felt.seats[: mine.place],
        "right": felt.seats[mine.place + 1 :],
        "has_new_cards": felt.beats > 0,
        "narration": narrate(felt),
        "piles": piles_of(PlayerSeat(room.terms, room.deck)) if room.open_round else None,
        "clock": room.clock,
    }


def redraw_context(room: Room, mine: LiveSeat | None, mark: str = "") -> dict[str, object]:
    """What a page needs in order to ask for its next redraw."""
    mark = mark or (_mark_of(room, mine) if mine else "")
    return {"seen": Seen.of(room), "own_mark": mark, "due_at": room.table.due_at}


def seat_marked(room: Room, mark: str) -> LiveSeat | None:
    """The seat whose page sent this mark, if only other seats have moved since."""
    seats = (seat for seat in room.people if mark.startswith(f"{seat.pk}."))
    return next((seat for seat in seats if _mark_of(room, seat) == mark), None)


def _mark_of(room: Room, seat: LiveSeat) -> str:
    """It changes with anything on that player's page that live/others.html does not draw."""
    own = room.game_of(seat).round
    drawn_from = (
        (room.table.shoe_id, room.table.round_id, bool(room.open_round), room.offers_insurance),
        [(it.pk, it.name, it.is_host, it.leaving) for it in room.seats],
        (room.revision_of(seat), own and len(own.steps), seat.session_id, seat.reacted_in),
        (seat in room.awaited, seat in room.may_bet, seat.sitting_out, seat.timeouts),
        (seat.idle_since.timestamp(), room.is_held_up_by(seat)),
    )
    return f"{seat.pk}.{crc32(repr(drawn_from).encode())}"
