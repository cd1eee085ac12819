"""The house's play of a match's cards, which gives its lines in the standings."""

from django.db import transaction
from django.utils import timezone

from tables.coach import CountGuide
from tables.coach.house import HousePlayer, edge_before_deal
from tables.engine import BlackJackGame
from tables.models import Match, MatchSeed, Result, load_book
from tables.models.result import SCORE_PLACES
from tables.strategy.count_guides import guide_for, store_guide

from . import news
from .cards import decks_of


def play_for_the_house(match: Match) -> None:
    """Once, after the first deal has fixed the cards."""
    if (unplayed := Match.objects.awaiting_the_house().filter(pk=match.pk).first()) is None:
        return
    results = [house_result(unplayed, player) for player in unplayed.house_players]
    seeds = seeds_with_edges(unplayed) if unplayed.is_counting else []
    with transaction.atomic():
        if Match.objects.awaiting_the_house().filter(pk=match.pk).update(house_has_played=True):
            Result.objects.bulk_create(results)
            MatchSeed.objects.bulk_update(seeds, ["unseen", "edge"])
            news.announce_entrant(unplayed)


def house_result(match: Match, player: HousePlayer) -> Result:
    """Not saved."""
    table, book = match.to_table(), load_book(match.book_id)
    guide = _guide(match) if match.is_counting else None
    played = player.play(match.to_format(), table, decks_of(match), book, guide)
    graded = [made for decisions in played.decisions for made in decisions if made.grade]
    return Result(
        match=match,
        house=player.name,
        name=player.name,
        played=len(played.bets),
        score=round(played.score, SCORE_PLACES),
        graded=len(graded),
        errors=sum(made.is_error for made in graded),
        chips=played.net,
        finished_at=timezone.now(),
        plays=[
            {"bet": bet, "moves": [made.move.value for made in decisions]}
            for bet, decisions in zip(played.bets, played.decisions, strict=True)
        ],
    )


def seeds_with_edges(match: Match) -> list[MatchSeed]:
    """Each round of a counting match, with the shoe as it stands at the bet. Not saved."""
    table, book = match.to_table(), load_book(match.book_id)
    guide = _guide(match)
    seeds = list(match.seeds.order_by("number"))
    for seed, deck in zip(seeds, decks_of(match), strict=True):
        unseen = BlackJackGame(table, deck).unseen
        seed.unseen, seed.edge = list(unseen), edge_before_deal(book, guide, unseen)
    return seeds


def _guide(match: Match) -> CountGuide:
    """The page that made the match waited for it, so it is nearly always there."""
    rules = match.to_table().rules
    return guide_for(rules) or store_guide(rules)
