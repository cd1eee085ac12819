"""Keeping a player's saved rules."""

from dataclasses import astuple

from django.db import transaction

from tables.engine import BlackjackError, Table
from tables.models import Player, SavedRules

MOST_SAVED = 20


class NotSaved(BlackjackError):
    """The message says why."""


@transaction.atomic
def save_rules(
    player: Player, table: Table, based_on: str, *, replacing: SavedRules | None = None
) -> SavedRules:
    """Under the table's name. Saving the very same table again adds nothing."""
    # Locked, so that two requests cannot both take a name or the last place.
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first():
        raise NotSaved("Your account has been deleted.")
    own = {saved.pk: saved for saved in player.saved_rules.all()}
    row = own.pop(replacing.pk, None) if replacing else None
    for other in own.values():
        if row is None and other.to_table() == table:
            return other
        if other.name.casefold() == table.name.casefold():
            raise NotSaved(f"You already have rules called “{other.name}”. Choose another name.")
    if len(own) >= MOST_SAVED:
        raise NotSaved(f"You can keep {MOST_SAVED} sets of rules. Delete one to make room.")
    row = row or SavedRules(player=player)
    row.name, row.based_on, row.rules = table.name, based_on, table.rules.to_dict()
    row.bankroll, row.min_bet, row.max_bet = astuple(table.stakes)
    row.save()
    return row
