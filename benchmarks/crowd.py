"""Fill an empty site with many players and rounds.

A sample is played through the real services, and SQL then copies it. There is a player for every
ten rounds, and one of them, a superuser, has played a tenth of all the rounds.
"""

import random

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Model

from benchmarks.harness import PASSWORD, REGULAR
from tables import models
from tables.engine import TABLES, Outcome, Table, dollars
from tables.models.standings import SKILL_MIN_ROUNDS, SKILL_WINDOW
from tables.play.services import actions, shoes
from tables.play.services.seats import sit_down

SAMPLE_PLAYERS, ROUNDS_EACH, REGULARS_ROUNDS = 50, 9, 50
SAMPLE_ROUNDS = SAMPLE_PLAYERS * ROUNDS_EACH + REGULARS_ROUNDS
COPIED: list[type[Model]] = [
    *(models.Player, models.Session, models.Shoe, models.Round, models.Mistake),
    *(models.WinningsStanding, models.SkillStanding),
]
# The regular stays one player, with one row on each board.
ONE_ROW_A_PLAYER: dict[type[Model], str] = {
    models.Player: "id",
    models.WinningsStanding: "player_id",
    models.SkillStanding: "player_id",
}


def play_session(player: models.Player, table: Table, rounds: int, rng: random.Random) -> None:
    seat = sit_down(player, table)
    for _ in range(rounds):
        actions.deal(seat, dollars(5), "crowd")
        while seat.game.in_round:
            slip = rng.random() < 0.1
            move = rng.choice(seat.game.legal_moves) if slip else actions.advice_for(seat).book
            actions.make_move(seat, move)
    actions.cash_out(seat)


def play_sample() -> models.Player:
    rng, vegas = random.Random(21), TABLES["vegas"]
    # The same cards in every crowd, so that two of them differ only in size.
    shoes.new_server_seed = lambda: rng.randbytes(32).hex()
    regular = models.Player.objects.create_superuser(REGULAR, password=PASSWORD)
    play_session(regular, vegas, REGULARS_ROUNDS, rng)
    for number in range(SAMPLE_PLAYERS):
        player = models.Player.objects.create_user(f"player{number}")
        table = vegas if number % 2 else rng.choice(list(TABLES.values()))
        play_session(player, table, ROUNDS_EACH, rng)
    return regular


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
        if field.name in ("username", "folded_name"):
            value = f"{column} || '-' || n"
        if field.name == "score":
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
        # The hardest case: everyone is on the skill board, the regular's window is full, and a
        # search of the regular's history for surrenders finds none.
        regular.rounds.filter(outcome=Outcome.SURRENDER).update(outcome=Outcome.LOSE)
        models.SkillStanding.objects.update(rounds=SKILL_MIN_ROUNDS)
        regular.skills.update(rounds=SKILL_WINDOW, graded=2 * SKILL_WINDOW, errors=SKILL_WINDOW)
        strides = {model: model._default_manager.count() for model in COPIED}
        with transaction.atomic():
            for model in COPIED:
                cursor.execute(copy_sql(model, rounds // SAMPLE_ROUNDS - 1, strides, regular.pk))
        if not sqlite:
            cursor.execute(call_command("sqlsequencereset", "tables"))
            # As autovacuum would have, while a real site grew.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
