"""Fill an empty site with many players and rounds.

A sample is played through the real services, and SQL then copies it. There is a player for every
ten rounds, and one of them, a superuser, has played a tenth of all the rounds. About one round in
six is in a match or at a live table.
"""

import random
from collections.abc import Sequence
from itertools import product

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Max, Model
from django.utils import timezone

from benchmarks.harness import PASSWORD, REGULAR
from tables import models
from tables.clubs.services import clubs, members, nights
from tables.clubs.tasks import score_night
from tables.engine import TABLES, Move, Outcome, Table, dollars
from tables.live.room import Room
from tables.live.services import actions as live
from tables.live.services import seating
from tables.live.services.advancing import look
from tables.matches.services import entries, making, playing, running
from tables.matches.tasks import finish_match
from tables.models.rating import PROVISIONAL_MATCHES, RATING_NAMES
from tables.play.services import actions, shoes
from tables.play.services.seats import SessionSeat, sit_down

SAMPLE_PLAYERS, ROUNDS_EACH, REGULARS_ROUNDS = 50, 9, 50
SAMPLE_ROUNDS = SAMPLE_PLAYERS * ROUNDS_EACH + REGULARS_ROUNDS
# Each group plays one match, and sits at one live table. The regular joins the first, and
# the second is a club.
GROUPS, GROUP_SIZE, MATCH_ROUNDS, LIVE_ROUNDS = 2, 4, 5, 4
TODAYS_PLAYERS = 12
COPIED: list[type[Model]] = [
    *(models.Player, models.Session, models.Shoe, models.Round, models.Mistake),
    *(models.WinningsStanding, models.Rating),
    *(models.Match, models.MatchSeed, models.Entry, models.Result),
    *(models.LiveTable, models.LiveRound),
    *(models.Club, models.Member, models.Season, models.Night, models.Score),
]
# The regular stays one player, with one row on each board.
ONE_ROW_A_PLAYER: dict[type[Model], str] = {
    models.Player: "id",
    models.WinningsStanding: "player_id",
    models.Rating: "player_id",
}


def choose(seat: SessionSeat, rng: random.Random) -> Move:
    slip = rng.random() < 0.1
    return rng.choice(seat.game.legal_moves) if slip else actions.advice_for(seat).book


def play_session(player: models.Player, table: Table, rounds: int, rng: random.Random) -> None:
    seat = sit_down(player, table)
    for _ in range(rounds):
        actions.deal(seat, dollars(5), "crowd")
        while seat.game.in_round:
            actions.make_move(seat, choose(seat, rng))
    actions.cash_out(seat)


def play_match(match: models.Match, group: Sequence[models.Player], rng: random.Random) -> None:
    for player in group:
        entry = entries.join(match, player, player.username)
        seat = playing.seat_in(entry)
        assert seat is not None
        for _ in range(match.rounds):
            playing.deal(entry, seat, match.min_bet, "crowd")
            while seat.game.in_round:
                playing.make_move(entry, seat, choose(seat, rng))


def play_live(group: Sequence[models.Player], rounds: int) -> Room:
    """Bots take the other seats, and everybody stays seated."""
    room = seating.open_table(group[0], group[0].username, clock=0, bots=True, bot_pace=0)
    for player in group[1:]:
        room = seating.sit(room, player, player.username)
    for _ in range(rounds):
        for player in group:
            revision = room.revision_of(live.seat_in(room, player))
            live.bet(room, player, revision, dollars(5), "crowd")
        while (room := look(room.table.code)).open_round:
            seat = room.awaited[0]
            assert seat.player is not None
            move = Move.DECLINE if room.offers_insurance else Move.STAND
            live.make_move(room, seat.player, room.revision_of(seat), move)
    return room


def play_together(group: Sequence[models.Player], number: int, rng: random.Random) -> None:
    plan = making.MatchPlan("Club night", timezone.now(), rounds=MATCH_ROUNDS)
    if number:
        club = clubs.make_club(group[0], "Club")
        for player in group[1:]:
            members.join(club, player, player.username)
        match = nights.make_night(club, plan)
        models.Club.objects.update(code="C", token="crowd")
    else:
        match = making.make_match(plan, organiser=group[0])
    play_match(match, group, rng)
    running.close(match)
    finish_match.call(match.pk)
    score_night.call(match.pk)
    room = play_live(group, LIVE_ROUNDS)
    for player in group:
        seating.leave(room, player)
    # Short codes leave room for each copy's number, and the benchmark knows the token.
    code = "AB"[number]
    models.Match.objects.filter(pk=match.pk).update(code=code, token=f"crowd{number}")
    models.LiveTable.objects.filter(pk=room.table.pk).update(code=code.lower())


def play_sample() -> models.Player:
    rng, vegas = random.Random(21), TABLES["vegas"]
    # The same cards in every crowd, so that two of them differ only in size.
    shoes.new_server_seed = lambda: rng.randbytes(32).hex()
    regular = models.Player.objects.create_superuser(REGULAR, password=PASSWORD)
    play_session(regular, vegas, REGULARS_ROUNDS - MATCH_ROUNDS - LIVE_ROUNDS, rng)
    players = [models.Player.objects.create_user(f"player{n}") for n in range(SAMPLE_PLAYERS)]
    for number in range(GROUPS):
        group = [players.pop() for _ in range(GROUP_SIZE)]
        play_together(group if number else [regular, *group], number, rng)
    for number, player in enumerate(players):
        table = vegas if number % 2 else rng.choice(list(TABLES.values()))
        play_session(player, table, ROUNDS_EACH, rng)
    return regular


def start_the_day() -> None:
    """What is in play just now is the same in every crowd: today's match, and three live tables."""
    players = list(models.Player.objects.order_by("pk")[:TODAYS_PLAYERS])
    members.join(models.Club.objects.get(token="crowd"), players[0], REGULAR)
    play_match(making.todays_match(), players, random.Random(21))
    for first in range(0, TODAYS_PLAYERS, GROUP_SIZE):
        play_live(players[first : first + GROUP_SIZE], rounds=1)


def copy_sql(model: type[Model], copies: int, strides: dict[type[Model], int], regular: int) -> str:
    """Copy number `n` of each row has its ids moved on by `n` strides."""
    values = {}
    for field in model._meta.concrete_fields:
        if field.generated:
            continue
        column = value = f'"{field.column}"'
        target = model if field.primary_key else field.related_model
        if target in strides:
            value = f"{column} + n * {strides[target]}"
        if target is models.Player:
            value = f"CASE {column} WHEN {regular} THEN {regular} ELSE {value} END"
        if field.name in ("username", "folded_name", "token", "code"):
            value = f"{column} || '-' || n"
        if field.name == "score" and model is not models.Result:
            value = f"{column} + 50 * (n % 101 - 50)"
        values[column] = value
    once = ONE_ROW_A_PLAYER.get(model)
    table = model._meta.db_table
    return f"""
        WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies})
        INSERT INTO {table} ({", ".join(values)})
        SELECT {", ".join(values.values())} FROM copies CROSS JOIN {table}
        {f"WHERE {once} <> {regular}" if once else ""}
    """


def fill(rounds: int) -> None:
    call_command("migrate", verbosity=0)
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        # For this connection only: no waiting for the disk, and no checking of foreign keys.
        if sqlite:
            for pragma in ("journal_mode=MEMORY", "synchronous=OFF", "foreign_keys=OFF"):
                cursor.execute(f"PRAGMA {pragma}")
            cursor.execute("PRAGMA cache_size=-500000")
        else:
            cursor.execute("SET synchronous_commit=off; SET session_replication_role=replica")
        regular = play_sample()
        # The hardest case: everyone is on both rating boards, and a search of the regular's
        # history for surrenders finds none.
        regular.rounds.filter(outcome=Outcome.SURRENDER).update(outcome=Outcome.LOSE)
        qualified = {"matches": PROVISIONAL_MATCHES, "last_match_at": timezone.now()}
        for player, format in product(models.Player.objects.all(), RATING_NAMES):
            player.ratings.update_or_create(format=format, defaults=qualified | {"listed": True})
        strides = {it: it._default_manager.aggregate(last=Max("pk"))["last"] for it in COPIED}
        strides[models.Night] = strides[models.Match]  # whose key it has
        with transaction.atomic():
            for model in COPIED:
                cursor.execute(copy_sql(model, rounds // SAMPLE_ROUNDS - 1, strides, regular.pk))
        if not sqlite:
            cursor.execute(call_command("sqlsequencereset", "tables"))
            # As autovacuum would have, while a real site grew.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
