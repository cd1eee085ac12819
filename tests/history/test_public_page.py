import pytest
from django.test import Client

from tables.boards.services import relist
from tables.play.services import actions
from tests.helpers import make_player, play_stacked, sit, words
from tests.history.helpers import finished_session


def win(player, bet, table="vegas", **options):
    sit(player, table, **options)
    actions.cash_out(play_stacked(player, "KS 9D QH 9C", "stand", bet=bet))


def test_the_boards_link_to_a_page_of_places_that_opens_in_any_case(client, alice):
    win(make_player("Bob"), 50)
    win(alice, 20)
    alice.ratings.create(format="hard", score=1640, listed=True)
    assert 'href="/players/Alice/"' in client.get("/leaderboard/").text
    text = words(client.get("/players/aLICE/"))
    assert "Alice 1 ranked round played" in text
    assert "Vegas Best session 2 +$20 This month 2 +$20" in text
    assert "Strategy 1640 Steady Provisional" in text
    assert "Accuracy over time" in text


def test_only_ranked_results_change_the_page(client, alice):
    finished_session(alice, rounds=3)
    before = client.get("/players/Alice/").text
    alice.email = "alice@example.com"
    alice.save()
    sit(alice, "classic", practice=True)
    actions.cash_out(play_stacked(alice, "TH 9D 2C 7D 4S", "stand"))
    sit(alice)
    play_stacked(alice, "TH 9D 2C 7D")
    assert client.get("/players/Alice/").text == before


@pytest.mark.parametrize("name", ["Newcomer", "a.b+c@d", "Ærø"])
def test_a_player_who_has_not_played_has_a_page_too(client, db, name):
    make_player(name)
    assert f"{name} No ranked rounds played" in words(client.get(f"/players/{name}/"))


@pytest.mark.parametrize(
    "change",
    [
        {"is_guest": True},
        {"hidden_by_staff": True},
        {"on_leaderboards": False},
        {"is_active": False},
    ],
    ids=str,
)
def test_a_hidden_player_looks_like_no_player(client, alice, change):
    win(alice, 20)
    vars(alice).update(change)
    alice.save()
    relist(alice)
    hidden, nobody = (client.get(f"/players/{name}/") for name in ("Alice", "nobody"))
    assert hidden.status_code == nobody.status_code == 404
    assert hidden.text == nobody.text


def test_a_shared_round_has_a_title_and_a_description_for_previews(as_alice, alice):
    sit(alice)
    row = play_stacked(alice, "TH 9D 6H 7D 4S", "stand").round_row
    link = as_alice.post(f"{row.get_absolute_url()}share/", follow=True).context["link"]
    page = Client().get(link).text
    assert '<meta property="og:title" content="16 against a 7">' in page
    assert '<meta property="og:description" content="Vegas. Step through the round' in page
    assert '<meta property="og:image" content="http://testserver/static/web/icon-512' in page
