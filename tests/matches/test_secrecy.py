"""Rounds that a viewer has not played, and grades that are held, affect no byte sent to them."""

import pytest
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tables.coach import Grade
from tables.engine.match_deals import MatchFormat
from tables.history import services as sharing
from tables.history import urls as history_urls
from tables.matches import urls
from tables.matches.services import running
from tables.matches.services.cards import shoe_fields
from tables.matches.views import standings
from tables.models import Match, Player, Rating, RatingChange, Result, Round, Session, Shoe
from tests.helpers import HTMX, body_of, client_of
from tests.matches.helpers import always_hit, enter, match_in, play, records_of, reloaded

PLAYED = 2  # by the entrant who is looking
ELSEWHERE = [
    *(reverse(route.name) for route in history_urls.urlpatterns if not route.pattern.converters),
    *("/", "/history/?outcome=bust", "/train/", "/train/mistakes/", "/leaderboard/"),
    *("/players/Finisher/", "/admin/tables/round/?outcome=bust"),
    *(f"/admin/tables/{model}/" for model in ("match", "session", "shoe", "round")),
]


def pages_of(match):
    """Every route of the feature, so that a new one is covered without being listed."""
    for route in urls.urlpatterns:
        names = route.pattern.converters
        for number in (1, PLAYED + 1, match.rounds) if "number" in names else [None]:
            values = {"token": match.token, "number": number}
            yield reverse(route.name, kwargs={name: values[name] for name in names})


def look(client, match, entries):
    pages = [*pages_of(match), *ELSEWHERE, f"/admin/tables/match/{match.pk}/change/"]
    pages += [f"/shared/round-{number}/" for number in (PLAYED + 1, match.rounds)]
    seen = {page: body_of(client.get(page)) for page in pages}
    for page in (match.get_absolute_url(), f"{match.get_absolute_url()}screen/"):
        if (context := client.get(page).context) and "stage" in context:
            part = page if "screen" in page else f"{page}standings/"
            seen["part", page] = body_of(
                client.get(part, {"stage": context["stage"]}, headers=HTMX)
            )
    for entry in entries:
        row = entry.session.rounds.latest("number")
        for model, pk in (("round", row.pk), ("shoe", row.shoe_id), ("session", row.session_id)):
            for page in (reverse(model, args=[pk]), f"/admin/tables/{model}/{pk}/change/"):
                assert client.get(page).status_code in (302, 404), page
    client.get("/matches/")  # takes the admin's messages, which name those rows
    return seen


def deal_another_way(match, letter):
    """New cards from the first unplayed round on, under the same commitments."""
    match.refresh_from_db()
    for seed in match.seeds.filter(number__gt=PLAYED):
        other = f"{seed.number:{letter}>64}"
        match.seeds.filter(pk=seed.pk).update(server_seed=other, order=None)
        Shoe.objects.filter(server_seed=seed.server_seed).update(**shoe_fields(match, seed.number))


def regrade(entry):
    for row in entry.session.rounds.all():
        for decision in row.decisions:
            decision |= {"grade": Grade.BLUNDER.value, "skill": -0.77}
        row.skill, row.errors = -0.77, row.errors + 1
        row.save()
    Session.objects.filter(pk=entry.session_id).update(skill=-7.7, errors=F("errors") + 1)


@pytest.mark.parametrize(
    ("format", "who"),
    [
        *(("any", who) for who in ("visitor", "entrant", "organiser", "staff")),
        *((format, who) for format in ("hard", "counting") for who in ("entrant", "organiser")),
    ],
)
def test_no_page_differs_between_two_deals_that_the_viewer_has_not_played(alice, wait, format, who):
    match = match_in(MatchFormat(format), alice, rounds=5)
    if format != "any":  # As today's match, it has the house players too.
        Match.objects.update(day=timezone.now().date())
    entrant, finisher, slow = (enter(match, name) for name in ("Entrant", "Finisher", "Slow"))
    play(entrant, always_hit, rounds=PLAYED)
    staff = Player.objects.create_superuser("Staff")
    player = {"entrant": entrant.player, "organiser": alice, "staff": staff}.get(who)
    client = client_of(player) if player else Client()
    for page in ("/matches/", *ELSEWHERE):  # A first visit may draw something, which then stays.
        client.get(page)

    views, cards = [], []
    for letter in "ab":
        with transaction.atomic():
            deal_another_way(match, letter)
            play(slow, always_hit, rounds=match.rounds - 1)
            cards.append(records_of(play(finisher, always_hit)))
            for row in finisher.session.rounds.all():
                Round.objects.filter(pk=row.pk).update(share_token=f"round-{row.number}")
            # A finished entry's totals are public, but for its chips and a counting score.
            public = {"graded": 9, "errors": 3} | ({} if match.is_counting else {"score": -1})
            Result.objects.filter(entry=finisher).update(**public)
            Rating.objects.update(score=900, best=900)
            RatingChange.objects.update(after=900)
            if letter == "b":
                regrade(entrant)
                match.results.update(chips=F("chips") + 100)
            for cached in (standings._drawing, standings._match_at):
                cached.cache_clear()  # Both deals reach one revision.
            views.append(look(client, match, [entrant, finisher, slow]))
            transaction.set_rollback(True)

    assert all(one != other for one, other in zip(*(deal[PLAYED:] for deal in cards), strict=True))
    assert "Finisher" in views[0][match.get_absolute_url()][1]
    assert [page for page in views[0] if views[0][page] != views[1][page]] == []


def test_no_seed_appears_until_the_close_even_for_a_finished_entry(match):
    entry = play(enter(match, Player.objects.create_superuser("Bob")))
    bob, shoe = client_of(entry.player), entry.session.shoes.earliest("pk")
    showing = [f"/matches/{match.token}/seeds/", shoe.get_absolute_url(), "/history/export.json"]
    showing.append(f"/admin/tables/shoe/{shoe.pk}/change/")

    def pages_with_the_seed():
        pages = {*pages_of(match), *ELSEWHERE, *showing}
        return {page for page in pages if shoe.server_seed in body_of(bob.get(page))[1]}

    assert pages_with_the_seed() == set()
    held = bob.get(shoe.get_absolute_url()).text
    assert "Held until the match closes" in held
    assert "Never dealt" not in held
    running.close(match)
    assert pages_with_the_seed() == set(showing)


def test_a_shared_round_opens_for_those_who_finished_it_and_for_all_after_the_close(match):
    row = play(enter(match, "Ann")).session.rounds.get(number=3)
    sharing.share(row)
    row.refresh_from_db()
    link, bob = f"/shared/{row.share_token}/", play(enter(match, "Bob"), rounds=4)

    def statuses():
        return [client.get(link).status_code for client in (Client(), client_of(bob.player))]

    def panel():
        return client_of(row.player).get(row.get_absolute_url()).text

    assert statuses() == [403, 403]
    assert "opens only for entrants who have finished" in panel()
    play(bob)
    assert statuses() == [403, 200]
    running.close(match)
    assert statuses() == [200, 200]
    assert "Anyone with this link" in panel()


def test_going_broke_early_does_not_open_the_later_rounds(match):
    play(enter(match, "Ann"))
    bob = play(enter(match, "Bob"), rounds=2)
    Session.objects.filter(pk=bob.session_id).update(bankroll=0, ended_at=match.starts_at)
    client = client_of(reloaded(bob).player)
    statuses = [client.get(f"/matches/{match.token}/hands/{n}/").status_code for n in (2, 3)]
    assert statuses == [200, 302]
