"""Checking that every entrant of a match was dealt the match's own cards."""

import math
from collections.abc import Iterator

from tables.engine import BlackjackError, commitment
from tables.matches.services.cards import decks_of
from tables.matches.services.house import house_result, seeds_with_edges
from tables.matches.services.results import score_of
from tables.models import Entry, Match, MatchSeed, Result, Session, Shoe
from tables.models.result import in_places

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
        yield from _check_house(match)
        yield from _check_orders(match, seeds)
    except (LookupError, TypeError, ValueError, BlackjackError):  # damaged rules or seeds
        yield f"{match}: the house's results do not follow from its seeds."
    yield from _check_places(match)
    for entry in (
        match.entries.filter(player__is_deleted=False).select_related("session").order_by("pk")
    ):
        yield from _check_entry(entry, [seed.server_seed for seed in seeds])
        yield from _check_result(entry)


def _check_orders(match: Match, seeds: list[MatchSeed]) -> Iterator[str]:
    for seed, deck in zip(seeds, decks_of(match) if match.client_seed else (), strict=False):
        if seed.order and (seed.order.cards, seed.cards_gone) != (deck.order, deck.position):
            yield f"{seed}: its order does not follow from the seeds."
        shoes = Shoe.objects.filter(session__entry__match=match, server_seed=seed.server_seed)
        shared = shoes.exclude(shared_order=None)
        moved = shared.filter(rounds__isnull=False).exclude(rounds__shoe_position=deck.position)
        if shared.exclude(shared_order=seed.order_id).exists() or moved.exists():
            yield f"{seed}: not every entrant was dealt its cards."


def _check_house(match: Match) -> Iterator[str]:
    stored = {result.house: result for result in match.results.exclude(house="")}
    for player in match.house_players if match.house_has_played else ():
        if not _agree(stored.get(player.name), house_result(match, player)):
            yield f"{match}: the house's results do not follow from its seeds."
    if match.house_has_played and match.is_counting:
        edges = match.seeds.order_by("number").values_list("edge", flat=True)
        if not all(map(_is_close, edges, (seed.edge for seed in seeds_with_edges(match)))):
            yield f"{match}: its rounds' edges do not follow from its seeds."


def _check_result(entry: Entry) -> Iterator[str]:
    session = entry.session
    if session.is_open or entry.removed:
        return
    score = score_of(entry.match, session)
    expected = Result(played=session.rounds_played, score=score, chips=session.net)
    if not _agree(Result.objects.filter(entry=entry).first(), expected):
        yield f"{session}: its result in {entry.match} does not follow from its rounds."


def _check_places(match: Match) -> Iterator[str]:
    placed = match.results.exclude(place=None) if match.placed_at else ()
    if any(place != result.place for place, result in in_places(match, placed)):
        yield f"{match}: its places do not follow from its results."


def _agree(stored: Result | None, expected: Result) -> bool:
    if stored is None or not _is_close(stored.score, expected.score):
        return False
    return (stored.played, stored.chips) == (expected.played, expected.chips)


def _is_close(stored: float | None, expected: float | None) -> bool:
    if stored is None or expected is None:
        return stored is expected
    return math.isclose(stored, expected, abs_tol=1e-6)


def _check_entry(entry: Entry, seeds: list[str]) -> Iterator[str]:
    match, session = entry.match, entry.session
    terms = fields_of(match, *_TERMS, "hard_cells") | {"match_format": match.format}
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
