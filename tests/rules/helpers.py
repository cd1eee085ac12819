"""Filling in the rules form as a browser would."""

from tables.engine import VEGAS
from tables.picker.rules_form import RulesForm


def filled(table=VEGAS, **changes):
    data = RulesForm.data_for(table, table.slug) | {"table": "custom"} | changes
    return {name: "on" if it is True else it for name, it in data.items() if it is not False}


def save(client, name="Local", **changes):
    return client.post("/rules/", filled(name=name, **{"decks": 1, "max_hands": 2} | changes))
