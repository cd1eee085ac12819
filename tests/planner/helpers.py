from html.parser import HTMLParser

from tables.engine import dollars
from tables.models import SavedRamp
from tables.planner.services import ramps
from tables.simulator import Game, Ramp
from tests.helpers import run_tasks

PLANNER = "/train/ramp/"
SMALL_RAMP = Ramp.of(dict(enumerate(map(dollars, (5, 10, 20, 30, 40, 50)))))


def save_ramp(player, table, ramp=SMALL_RAMP):
    game = Game(table.rules, two_hands_from=ramp.two_hands_from)
    ramps.save_ramp(player, SavedRamp(game, ramp, {}, wins=False))


def planned(client, address=PLANNER, **query):
    """The page, once its simulations have been run."""
    client.get(address, query or None)
    run_tasks()
    return client.get(address, query or None)


class FormOf(HTMLParser):
    """What a browser would send from a page, in `fields`, and the ids that it swaps out of band."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.swapped = {}, set()
        self.feed(page.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "hx-swap-oob" in attrs:
            self.swapped.add(attrs["id"])
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields[self.select] = attrs["value"]
        elif tag == "input" and attrs["type"] not in ("checkbox", "radio"):
            self.fields[attrs["name"]] = attrs.get("value", "")
        elif tag == "input" and "checked" in attrs:
            self.fields[attrs["name"]] = attrs.get("value", "on")
