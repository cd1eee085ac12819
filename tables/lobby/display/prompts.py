"""What to do now: the cards at the top of a player's home page."""

from collections.abc import Iterator
from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse

from tables.engine import TABLES, VEGAS, Table, format_money
from tables.live.services.seating import own_table
from tables.matches.services.quick import open_entries
from tables.matches.services.running import advance
from tables.models import Entry, Match, Mistake, Player, Session


class Prompt(NamedTuple):
    icon: str  # an id in static/web/icons.svg
    title: str
    detail: str
    label: str
    url: str
    post: dict[str, str] | None = None  # fields to post to `url`. With None it is a link.
    done: bool = False


def prompts_for(player: Player) -> list[Prompt]:
    """The first is drawn large."""
    sources = (_live_seat, _seat, _quick_match, _matches, _mistakes)
    return [prompt for source in sources for prompt in source(player)]


def usual_seat(player: Player) -> tuple[Table, bool]:
    """The named table that they last sat at alone, and whether that was with the coach."""
    latest = player.sessions.filter(kind=Session.Kind.SOLO, table__in=TABLES).order_by("-pk")
    slug, practice = latest.values_list("table", "practice").first() or (VEGAS.slug, False)
    return TABLES[slug], practice


def _seat(player: Player) -> Iterator[Prompt]:
    if session := player.sessions.filter(kind=Session.Kind.SOLO, ended_at=None).first():
        mid_hand = session.rounds_dealt > session.rounds_played
        title = f"Your {'hand' if mid_hand else 'seat'} is waiting"
        detail = f"{session.table_name} · {session.mode} · {format_money(session.bankroll)}"
        yield Prompt("cards", title, detail, "Back to the table", reverse("table"))
        return
    table, practice = usual_seat(player)
    chips = format_money(table.stakes.bankroll)
    detail = f"{chips} in chips, and the coach." if practice else f"{chips} in chips."
    choice = {"table": table.slug} | ({"practice": "1"} if practice else {})
    yield Prompt("cards", "Take a seat", detail, f"Play at {table.name}", reverse("sit"), choice)


def _live_seat(player: Player) -> Iterator[Prompt]:
    if table := own_table(player.pk):
        detail, url = f"{table.table_name} · Live", table.get_absolute_url()
        yield Prompt("people", "Your table is playing", detail, "Back to your table", url)


def _quick_match(player: Player) -> Iterator[Prompt]:
    """One that is under way is among the matches that they have yet to finish."""
    if not open_entries(player).exists():
        detail, url = "Ten tricky hands, for your rating.", reverse("quick-match")
        yield Prompt("graph", "Play the house", detail, "Quick match", url, {"format": "hard"})


def _matches(player: Player) -> Iterator[Prompt]:
    """The latest that they have yet to finish, or else today's."""
    entries = Entry.objects.filter(removed=False).select_related("match", "session")
    advance(unfinished := entries.unfinished_by(player))
    if entry := unfinished.order_by("pk").last():
        match = entry.match
        if match.is_waiting:
            yield Prompt("trophy", match.name, "Not started yet.", "Open", match.get_absolute_url())
        else:
            detail = f"{entry.session.rounds_played} of {match.rounds} rounds played."
            yield Prompt("trophy", match.name, detail, "Play on", match.table_url)
    today = entries.filter(player=player, match__in=Match.objects.today()).first()
    if today is None:
        detail, url = "The same cards for all.", reverse("join-todays-match")
        yield Prompt("trophy", "Today’s match", detail, "Join", url, post={})
    elif entry is None:
        url = reverse("todays-match")
        yield Prompt("trophy", "Today’s match", "Another tomorrow.", "Standings", url, done=True)


def _mistakes(player: Player) -> Iterator[Prompt]:
    if due := Mistake.objects.queue_of(player).due().count():
        title = f"{due:,} mistake{pluralize(due)} due"
        yield Prompt("retry", title, "Get it right this time.", "Review", reverse("drill-mistakes"))
    elif not player.sessions.filter(rounds_played__gt=0).exists():
        url = reverse("how-to-play")
        yield Prompt("book", "New to the game?", "It takes two minutes.", "Learn", url)
