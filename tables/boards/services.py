"""Keeping the leaderboards' rows up to date."""

from datetime import datetime

from django.db import transaction

from tables.models import Player, Round, Session, SkillStanding, WinningsStanding
from tables.models.standings import ALL_TIME, SKILL_WINDOW, month_of


def post_winnings(session: Session, ended_at: datetime) -> None:
    result = {"session": session, "score": session.net}
    for period in (ALL_TIME, month_of(ended_at)):
        row = {"player": session.player, "table": session.table, "period": period}
        if not WinningsStanding.objects.filter(**row, score__gte=session.net).exists():
            WinningsStanding.objects.update_or_create(
                **row,
                defaults=result,
                create_defaults=result | {"listed": _is_listed(session.player)},
            )


def post_skill(player: Player, round: Round) -> None:
    """Slide the player's window forward over the round that just settled."""
    try:
        standing = SkillStanding.objects.get(player=player, table=round.table)
    except SkillStanding.DoesNotExist:
        standing = player.skills.create(table=round.table, listed=_is_listed(player))
    standing.count(round)
    if standing.rounds > SKILL_WINDOW:
        counted = Round.objects.filter(player=player, table=round.table, ranked=True)
        oldest = counted.only("skill", "graded", "errors").order_by("-id")[SKILL_WINDOW]
        standing.count(oldest, times=-1)
    standing.last_round_at = round.settled_at or standing.last_round_at
    standing.save(update_fields=["rounds", "graded", "errors", "skill", "score", "last_round_at"])


@transaction.atomic
def relist(player: Player) -> None:
    """Call after saving a change that `Player.is_listed` depends on."""
    listed = _is_listed(player)
    player.winnings.update(listed=listed)
    player.skills.update(listed=listed)


def _is_listed(player: Player) -> bool:
    # Read under a lock, or a first standing could slip past an opt-out made at the same moment.
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk).is_listed
