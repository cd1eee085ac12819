"""Checking that every entrant of a match was dealt the match's own cards."""

from collections.abc import Iterator

from tables.engine import commitment
from tables.matches.services.playing import book_result
from tables.models import Entry, Match, Session

from .comparing import differences, fields_of

_TERMS = ("table", "rules", "book_id", "starting_bankroll", "min_bet", "max_bet")


def check_match(match: Match) -> Iterator[str]:
    """No line names a seed or a result, since the match may still be open."""
    seeds = list(match.seeds.order_by("number"))
    if [seed.number for seed in seeds] != list(range(1, match.rounds + 1)):
        yield f"{match}: it does not have one seed for each round."
    for seed in seeds:
        if commitment(seed.server_seed) != seed.commitment:
            yield f"{seed}: it does not hash to its commitment."
    try:
        is_right = match.book_net == (book_result(match) if match.client_seed else None)
    except (LookupError, TypeError, ValueError):  # damaged rules, or a damaged client seed
        is_right = False
    if not is_right:
        yield f"{match}: the book's result does not follow from its seeds."
    for entry in match.entries.select_related("session").order_by("pk"):
        yield from _check_entry(entry, [seed.server_seed for seed in seeds])


def _check_entry(entry: Entry, seeds: list[str]) -> Iterator[str]:
    match, session = entry.match, entry.session
    terms = fields_of(match, *_TERMS)
    yield from differences(
        session, kind=Session.Kind.MATCH, ranked=False, player_id=entry.player_id, **terms
    )
    shoes = list(session.shoes.order_by("pk").values_list("pk", "server_seed", "client_seed"))
    if [server for _, server, _ in shoes] != seeds[: len(shoes)]:
        yield f"{session}: its server seeds are not those of {match}."
    if any(client not in ("", match.client_seed) for _, _, client in shoes):
        yield f"{session}: its client seed is not that of {match}."
    dealt_from = list(session.rounds.order_by("number").values_list("shoe", flat=True))
    if dealt_from != [pk for pk, _, _ in shoes[: len(dealt_from)]]:
        yield f"{session}: its rounds do not each have their own shoe."
