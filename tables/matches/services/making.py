"""Making a match: an organiser's, a rematch, or the site's own for today."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.dateformat import format as format_date

from tables.coach.house import hard_cells
from tables.engine import TABLES, VEGAS, Malformed, Table, commitment
from tables.engine.match_deals import MatchFormat
from tables.models import Club, Match, MatchSeed, Player, load_book
from tables.models.match import CODE_LENGTH, REMATCH
from tables.play.services import shoes
from tables.strategy.books import store_book

from . import news

# Crockford's base 32, which has no letter that looks like a digit.
CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LONGEST_NAME = 80
_FLAT_VEGAS = VEGAS.with_flat_bets()
_USUAL = {  # table and rounds
    MatchFormat.HARD: (VEGAS, 10),
    MatchFormat.COUNTING: (TABLES["downtown"], 12),
    MatchFormat.ANY: (VEGAS, 20),
}


@dataclass(frozen=True)
class MatchPlan:
    """What an organiser chooses."""

    name: str
    starts_at: datetime | None  # None waits for Start
    table: Table = _FLAT_VEGAS
    rounds: int = 20
    open_for: timedelta = timedelta(days=1)
    clock: int = 0
    format: MatchFormat = MatchFormat.ANY

    @classmethod
    def usual(
        cls, name: str, starts_at: datetime | None, format: MatchFormat = MatchFormat.HARD
    ) -> "MatchPlan":
        table, rounds = _USUAL[format]
        return cls(name, starts_at, format.with_bets(table), rounds, format=format)

    @classmethod
    def like(cls, match: Match, name: str, starts_at: datetime | None) -> "MatchPlan":
        terms = (match.to_table(), match.rounds, match.open_for, match.clock, match.to_format())
        return cls(name, starts_at, *terms)


def make_match(plan: MatchPlan, **fields: object) -> Match:
    """Every server seed is drawn now, before any client seed exists."""
    if reason := plan.format.objection(plan.table.rules):
        raise Malformed(reason)
    book = store_book(plan.table.rules)
    terms = Match.fields_for(plan.table, book)
    if plan.format is MatchFormat.HARD:
        terms["hard_cells"] = hard_cells(load_book(book.key))
    with transaction.atomic():
        match = Match.objects.create(
            name=plan.name[:LONGEST_NAME],
            format=plan.format.value,
            rounds=plan.rounds,
            clock=plan.clock,
            open_for=plan.open_for,
            starts_at=plan.starts_at,
            closes_at=plan.starts_at and plan.starts_at + plan.open_for,
            **new_invitation(Match, CODE_LENGTH),
            **terms,
            **fields,
        )
        seeds = (shoes.new_server_seed() for _ in range(plan.rounds))
        MatchSeed.objects.bulk_create(
            MatchSeed(match=match, number=number, server_seed=seed, commitment=commitment(seed))
            for number, seed in enumerate(seeds, start=1)
        )
    return match


def make_challenge(player: Player, name: str) -> Match:
    """A guest can ask for one, but has no say over it afterwards."""
    plan = MatchPlan.usual(f"{name}’s challenge", timezone.now())
    return make_match(plan, organiser=None if player.is_guest else player)


@transaction.atomic
def rematch_of(match: Match) -> Match:
    """The same terms and organiser with new cards. All who ask while it is open get the same."""
    match = Match.objects.select_for_update().get(pk=match.pk)
    if match.open_rematch:
        return match.open_rematch
    name = REMATCH + match.name.removeprefix(REMATCH)
    plan = MatchPlan.like(match, name, timezone.now())
    match.rematch = rematch = make_match(plan, organiser_id=match.organiser_id)
    match.save(update_fields=["rematch"])
    news.announce(match)
    return rematch


def todays_match() -> Match:
    """The day's first request makes it. Nothing about its cards exists before then."""
    day = timezone.now().astimezone(UTC).date()
    if match := Match.objects.filter(day=day).first():
        return match
    plan = MatchPlan.usual(
        f"Match of {format_date(day, 'j F')}", datetime.combine(day, time(), UTC)
    )
    with suppress(IntegrityError):  # another request was first
        make_match(plan, day=day)
    return Match.objects.get(day=day)


def new_invitation(model: type[Match | Club], code_length: int) -> dict[str, str]:
    """The secret part of a link, and a code that no other row has."""
    while True:
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(code_length))
        if not model.objects.filter(code=code).exists():
            return {"code": code, "token": secrets.token_hex(10)}
