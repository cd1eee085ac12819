"""What each release stored still opens, whole."""

import json
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from django.core.management import call_command

from blackjack_site import settings as real_settings
from tables.engine import VEGAS
from tables.engine.verifying import EXPORT_FORMAT, verify
from tables.live.services.advancing import look
from tables.matches.services.playing import seat_in
from tables.models import TABLE_NAMES, CasinoPractice, Club, Drill, LiveTable, Match, Player
from tables.models.daily import streak_of
from tables.play.services.seats import seat_of
from tables.strategy.count_guides import store_guide
from tables.web import downtime
from tests.clubs.helpers import close as close_night
from tests.clubs.helpers import table_of
from tests.compat.small_site import RAMP
from tests.drills.helpers import ask, best, reply
from tests.helpers import PASSWORD, Clock, client_of, exported, run_tasks
from tests.hosting.processes import RELEASES, Install
from tests.matches.helpers import always_stand, press
from tests.play.at_the_table import click


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    """Migrates a release's dump, once, and gives its rows as docs/hosting.md would move them."""

    @cache
    def rows_of(release):
        with ExitStack() as cleanup:
            install = Install(tmp_path_factory.mktemp("release"), cleanup)
            install.restore(release)
            install.run("migrate")
            install.run("dumpdata", "tables", "--format=jsonl", "--output=rows.jsonl")
        return install.folder / "rows.jsonl"

    return rows_of


def frozen_export(release, player):
    frozen = json.loads((release / f"{player.username}.json").read_text("utf-8"))
    del frozen["exported_at"]
    frozen["format"] = EXPORT_FORMAT
    for round in frozen["rounds"]:
        if round.get("shift"):  # It is worked out again, to the last bits of this processor.
            round["shift"] = pytest.approx(round["shift"], abs=1e-9)
    return frozen


def keys_of(old, new):
    """`new`, less any keys that a later release has added."""
    if isinstance(old, dict):
        return {key: keys_of(value, new[key]) for key, value in old.items()}
    if isinstance(old, list):
        return [keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_history_is_unchanged_and_open_rounds_can_be_finished(release, migrated, client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    call_command("loaddata", migrated(release))
    assert {player.username for player in Player.objects.all()} >= {"vegas", "custom"}

    for player in Player.objects.filter(username__in=TABLE_NAMES):
        client.post("/login/", {"username": player.username, "password": PASSWORD})
        frozen = frozen_export(release, player)
        assert keys_of(frozen, exported(client)) == frozen
        progress = list(player.drills.order_by("pk").values())
        shared = player.rounds.get(share_token__gt="")
        pages = [shared, shared.session, shared.shoe, *player.drills.exclude(kind="daily")]
        for address in (f"/shared/{shared.share_token}/", *(p.get_absolute_url() for p in pages)):
            assert client.get(address).status_code == 200
        assert list(player.drills.order_by("pk").values()) == progress
        store_guide(shared.session.to_table().rules)
        parts = client.get(shared.session.get_absolute_url()).context["parts"]
        assert parts.betting
        assert sum(parts) == shared.session.net
        assert {session.table_name for session in player.sessions.all()} == {
            TABLE_NAMES[player.username]
        }

        while (game := seat_of(player).game).in_round:
            click(client, player, game.legal_moves[0])
        click(client, player, "cash-out")
        assert verify(exported(client)).rounds == len(frozen["rounds"]) + 1
    call_command("audit", verbosity=0)


@pytest.fixture
def clock(release, migrated, monkeypatch):
    """The release's site, with its clock at the moment of the freeze."""
    call_command("loaddata", migrated(release))
    exported_at = json.loads((release / "ben.json").read_text("utf-8"))["exported_at"]
    monkeypatch.setattr(downtime, "latest", lambda: datetime(2000, 1, 1, tzinfo=UTC))
    return Clock(monkeypatch, datetime.fromisoformat(exported_at) + timedelta(seconds=1))


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
def test_several_hands_ratings_and_a_club_carry_on(release):
    spots, rated = (Player.objects.get(username=name) for name in ("spots", "rated"))
    for player in (spots, rated):
        frozen = frozen_export(release, player)
        assert keys_of(frozen, exported(client_of(player))) == frozen
    assert len(seat_of(spots).game.round.spots) == 3
    while (game := seat_of(spots).game).in_round:
        click(client_of(spots), spots, game.legal_moves[0])

    entry = rated.entries.get(match__format="counting")
    while seat := seat_in(entry):
        press(client_of(rated), entry.match, always_stand(seat) if seat.game.in_round else "deal")
    assert set(rated.ratings.values_list("format", "matches")) == {("hard", 1), ("counting", 1)}
    assert streak_of(rated) == 1

    club = Club.objects.get()
    close_night(club.matches.latest("pk"))
    assert table_of(club, 1) == [(1, "Di", 2), (2, "Cy", 1)]
    assert table_of(club, 2)[0] == (1, "Cy", 1)
    for player in (spots, rated):
        assert verify(exported(client_of(player))).rounds == player.rounds.count()
    call_command("audit", verbosity=0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
@pytest.mark.usefixtures("clock")
class TestSinceMatches:
    """Release 1.0 had none of this."""

    def test_the_match_and_the_live_round_can_be_finished(self, release):
        ann, ben, guest = players = entrants()
        for player in players:
            frozen = frozen_export(release, player)
            assert keys_of(frozen, exported(client_of(player))) == frozen
        closed, match = Match.objects.get(name="Closed"), Match.objects.get(name="Open")
        assert (closed.state, match.state) == ("Closed", "Open")
        assert match.entry_of(ann).has_finished
        assert seat_in(match.entry_of(ben)).game.in_round
        for page in ("", "hands/1/", "seeds/", "roster/"):
            assert client_of(ann).get(closed.get_absolute_url() + page).status_code == 200

        for player in (ben, guest):
            client = client_of(player)
            while seat := seat_in(match.entry_of(player)):
                press(client, match, always_stand(seat) if seat.game.in_round else "deal")
                assert match.entry_of(player).session.revision > seat.session.revision
        assert {entry.session.rounds_played for entry in match.entries.all()} == {match.rounds}
        assert "Zoë" in client_of(ann).get(match.get_absolute_url()).text
        client_of(ann).post(f"{match.get_absolute_url()}close/")

        table = LiveTable.objects.get(is_practice=False)
        assert look(table.code).open_round
        assert sorted(seat.is_bot for seat in table.seats.all()) == [False, False, True]
        while (room := look(table.code)).open_round:
            seat = room.awaited[0]
            action = "decline" if room.offers_insurance else "stand"
            form = {"action": action, "revision": room.revision_of(seat)}
            assert client_of(seat.player).post(table.get_absolute_url(), form).status_code == 302
        for player in (ann, ben):
            client_of(player).post(table.get_absolute_url(), {"action": "leave"})
        assert_all_is_settled(players)

    def test_a_closed_match_keeps_its_own_order_for_good(self, release):
        closed = Match.objects.get(name="Closed")
        sessions = {entry.name: entry.session for entry in closed.entries.all()}
        ranks = {name: (it.rounds_played, it.skill, it.net) for name, it in sessions.items()}
        places = {
            name: 1 + sum(other > rank for other in ranks.values()) if rank[0] else None
            for name, rank in ranks.items()
        }
        assert closed.placed_at
        assert 1 in places.values()
        for _ in range(2):
            assert dict(closed.results.of_people().values_list("name", "place")) == places
            assert closed.results.get(house="The book").played == closed.rounds
            run_tasks()
        by_time = set(Match.objects.values_list("time_breaks_ties", flat=True))
        assert by_time == {release.name != "1.1"}

    def test_years_later_their_clocks_have_finished_them(self, clock):
        clock.wait(days=1000)
        players, live = entrants(), LiveTable.objects.get(is_practice=False)
        for shared in (*Match.objects.filter(name__in=("Open", "Closed")), live):
            page = client_of(players[1]).get(shared.get_absolute_url(), follow=True)
            assert page.status_code == 200
        assert_all_is_settled(players)

    def test_a_counter_keeps_their_rules_ramp_and_drills(self, release):
        player = Player.objects.get(username="counter")
        client, frozen = client_of(player), frozen_export(release, player)
        assert keys_of(frozen, exported(client)) == frozen
        assert verify(exported(client)).rounds == 3
        assert player.ramp_for(VEGAS.rules) == RAMP
        saved, practice = player.saved_rules.get(), CasinoPractice.objects.get()
        assert (saved.name, saved.to_table().rules.no_hole_card) == ("Local", True)
        session = player.sessions.get(saved_name="Local")
        assert session.to_table() == saved.to_table()
        for address in ("/train/ramp/", saved.get_absolute_url(), session.get_absolute_url()):
            assert client.get(address).status_code == 200

        for kind in (Drill.Kind.TRAY, Drill.Kind.INDEX):
            drill = player.drills.get(kind=kind)
            assert ask(client, kind).ticket == drill.ticket
            reply(client, drill, **best(drill))
            drill.refresh_from_db()
            assert (drill.answered, drill.right, drill.run) == (3, 2, 2)

        address, room = practice.table.get_absolute_url(), look(practice.table.code)
        form = {"bet": "5", "revision": room.revision_of(room.people[0]), "client_seed": "thawed"}
        client.post(address, form | {"action": "deal"})
        client.post(address, {"action": "leave"})
        assert client.get(practice.get_absolute_url()).status_code == 200
        assert verify(exported(client)).rounds == 4
        call_command("audit", verbosity=0)


def entrants():
    """Ann, Ben and the guest."""
    entries = Match.objects.get(name="Open").entries
    return [entries.get(name=name).player for name in ("ann", "ben", "Zoë")]


def assert_all_is_settled(players):
    for player in players:
        assert verify(exported(client_of(player))).rounds == player.rounds.count() > 0
        assert not player.sessions.filter(ended_at=None).exists()
    call_command("audit", verbosity=0)


@pytest.mark.django_db
def test_the_models_match_the_migrations():
    call_command("makemigrations", "--check", "--dry-run")
