"""Clicking at the table, and reading what comes back."""

import html
import re

from tables.play.services.seats import seat_of
from tests.helpers import HTMX


def click(client, player, action, headers=HTMX, **fields):
    form = {"action": action, "revision": seat_of(player).revision, "client_seed": "seed"}
    return client.post("/table/", form | fields, headers=headers)


def fields_of(page):
    """What a browser without JavaScript would post from this page's moves."""
    form, moves = {}, page.text.partition('id="page-tools"')[0]
    inputs = r'(<input[^>]* name="([^"]+)"[^>]* value="([^"]*)"[^>]*>)'
    for tag, name, value in re.findall(inputs, moves):
        if 'type="radio"' not in tag or " checked" in tag:
            form.setdefault(name, []).append(html.unescape(value))
    return form


def enabled(response):
    """The actions below the felt and among the tools."""
    page = response.text.partition('<form id="moves"')[2]
    buttons = re.findall(r'<button[^>]* name="action" value="([\w-]+)"([^>]*)>', page)
    return {action for action, rest in buttons if "disabled" not in rest}


def beats(response):
    """The cards that will be animated, in order."""
    found = re.findall(
        r'data-(?:dealt|turned)="(\d+)"><svg[^>]*><use href="[^#]*#(\w+)', response.text
    )
    return [card for _, card in sorted(found, key=lambda beat: int(beat[0]))]
