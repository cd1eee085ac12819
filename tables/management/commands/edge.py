"""manage.py edge: the value of the next round, for each shoe in a JSON Lines file."""

from typing import Any

from tables.coach import shoe_edge
from tables.coach.edge import edge_is_approximate, effects_of, shift_of
from tables.management.jsonlines import JsonLinesCommand
from tables.management.questions import table_of, unseen_of


class Command(JsonLinesCommand):
    help = (
        "Write the player's exact edge and the estimated shift for each line, such as "
        '{"table": "vegas", "seen": "5 5 6"}. "unseen" (ten counts, aces to tens) may stand in '
        'for "seen", and "rules" is optional.'
    )
    keys = ("table", "rules", "seen", "unseen")

    def answer(self, question: dict[str, Any]) -> dict[str, Any]:
        rules = table_of(question).rules
        unseen = unseen_of(question, rules)
        return {
            "edge": shoe_edge(rules, unseen),
            "shift": shift_of(effects_of(rules), rules.decks, unseen),
            "approximate": edge_is_approximate(rules, unseen),
            "read": {"unseen": unseen, "rules": rules.to_dict()},
        }
