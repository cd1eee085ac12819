"""Working out a player's leaderboard rows afresh."""

from collections.abc import Iterator

from tables.models import Player, Session, SkillStanding
from tables.models.standings import ALL_TIME, SKILL_WINDOW, month_of

from .comparing import differences, fields_of


def check_winnings(player: Player) -> Iterator[str]:
    best: dict[tuple[str, str], Session] = {}
    counted = player.sessions.filter(ranked=True, rounds_played__gt=0).defer("rules")
    for session in counted.order_by("pk").iterator(100):
        for period in (ALL_TIME, month_of(session.ended_at)) if session.ended_at else ():
            board = session.table, period
            if board not in best or session.net > best[board].net:
                best[board] = session

    for row in player.winnings.order_by("pk"):
        if due := best.pop((row.table, row.period), None):
            yield from differences(row, session_id=due.pk, score=due.net, listed=player.is_listed)
        else:
            yield f"{row}: no finished ranked session earns it."
    for (table, period), due in best.items():
        yield f"Winnings of player {player.pk} at {table}, {period}: missing, though {due} counts."


def check_skill(player: Player) -> Iterator[str]:
    stored = {row.table: row for row in player.skills.all()}
    counted = player.rounds.filter(ranked=True, settled_at__isnull=False)
    played = counted.values_list("table", flat=True).distinct()
    for table in sorted({*stored, *played}):
        latest = counted.filter(table=table).defer("record", "decisions").order_by("-pk")
        window = list(latest[:SKILL_WINDOW])
        due = SkillStanding(player=player, table=table, listed=player.is_listed)
        for round in window:
            due.count(round)
        if table not in stored:
            yield f"{due}: missing, though {window[0]} counts."
        elif not window:
            yield f"{due}: no settled ranked round earns it."
        else:
            sums = fields_of(due, "rounds", "graded", "errors", "skill", "score", "listed")
            yield from differences(stored[table], **sums, last_round_at=window[0].settled_at)
