"""A link to a drill with `table=custom`."""

from django.http import HttpResponse

from tables.drills.services.rules import choice_of, last_custom_choice
from tables.engine import Malformed
from tables.models import CUSTOM
from tables.picker.table_choice import TableChoice
from tables.strategy.waiting import wait_for_book
from tables.web.guards import PlayerRequest
from tables.web.responses import go_to


def leave_for_custom_rules(request: PlayerRequest) -> HttpResponse | None:
    """Redirect to the same drill, with `table` naming a stored book in place of "custom".

    The book is that of the rules in the link, or else of the player's last custom table.
    """
    if request.GET.get("table", "").strip().lower() != CUSTOM:
        return None
    rest = request.GET.copy()
    for name in TableChoice.parameters:
        rest.pop(name, None)
    if len(request.GET) - len(rest) == 1:  # `table` alone, with no rules
        if not (choice := last_custom_choice(request.user)):
            raise Malformed("You have not played at a custom table, and the link gives no rules.")
    elif not (rules := TableChoice(request.GET).rules):
        raise Malformed("These are not rules that can be played.")
    elif waiting := wait_for_book(request, rules):
        return waiting
    else:
        choice = choice_of(rules)
    rest["table"] = choice
    return go_to(request, f"{request.path}?{rest.urlencode()}")
