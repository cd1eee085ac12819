import json
import re
from dataclasses import replace
from html import unescape

import pytest

from tables.engine import CLASSIC, TABLES, VEGAS
from tables.models import StoredBook
from tables.strategy.links import strategy_url
from tables.strategy.waiting import CUSTOM_BOOKS
from tables.web.limits import CALCULATIONS
from tests.engine.helpers import REFERENCE

pytestmark = pytest.mark.django_db

CHARTS = json.loads((REFERENCE / "charts.json").read_text("utf-8"))
CUSTOM = replace(CLASSIC.rules, decks=3)


def page(client, url, **headers):
    response = client.get(url, headers=headers)
    assert response.status_code == 200
    return unescape(response.text)


def marks(html):
    return dict(re.findall(r'<a class="square[^>]* id="([^"]+)"[^>]*>(\w+)</a>', html))


@pytest.mark.parametrize("slug", CHARTS)
def test_a_stranger_sees_the_reference_chart_and_the_house_edge(client, slug):
    html, chart = page(client, f"/strategy/?table={slug}"), CHARTS[slug]
    rows = [row for section in ("hard", "soft", "pair") for row in chart[section].values()]
    assert "".join(mark[0] for mark in marks(html).values()) == "".join(rows)
    assert f"<dd>{-chart['player_edge']:.2%}</dd>" in html


def test_a_double_or_surrender_names_its_stand_in_unless_that_is_a_hit(client):
    html = page(client, strategy_url(replace(VEGAS.rules, dealer_hits_soft_17=True)))
    expected = {"hard-11-6": "D", "soft-18-4": "Ds", "hard-17-1": "Rs", "pair-8-1": "Rp"}
    assert expected.items() <= marks(html).items()
    assert "Rp</span>Surrender if you can, else split" in html


def test_the_legend_lists_only_the_moves_on_the_chart(client):
    assert re.findall(r"<li><span[^>]*>(\w+)", page(client, "/strategy/?table=classic")) == [*"HS"]


def test_an_edge_in_the_players_favour_is_called_a_win(client):
    assert "you win $0." in page(client, strategy_url(replace(VEGAS.rules, decks=1)))
    assert "you lose $0.33 for every $100" in page(client, "/strategy/")


def test_a_cell_opens_its_values_its_hands_and_its_drill(client):
    html = page(client, "/strategy/?table=vegas&cell=hard-16-10")
    assert "<h2>Hard 16 against a 10</h2>" in html
    assert 'Surrender <span class="tag gold">best</span>' in html
    assert 'href="/odds/?table=vegas&hand=9+7&upcard=10"' in html
    assert 'href="/train/strategy/?table=vegas&cell=hard-16-10"' in html


def test_htmx_gets_the_cell_alone_and_caches_are_told(client):
    response = client.get("/strategy/?cell=pair-1-1", headers={"HX-Target": "cell"})
    assert "A pair of aces against an ace" in response.text
    assert not marks(response.text)
    assert "HX-Target" in response["Vary"]


def test_custom_rules_can_be_drilled_but_a_chart_is_no_stored_book(client):
    html = page(client, f"{strategy_url(CUSTOM)}&cell=hard-16-10")
    assert "Three decks" in html
    assert "Hard 16 against a 10</h2>" in html
    assert "/train/strategy/?table=custom&decks=3" in html
    assert not StoredBook.objects.exists()


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_the_custom_tab_starts_from_the_table_on_show(client, table):
    (url,) = re.findall(r'href="([^"]+)">Custom<', page(client, strategy_url(table.rules)))
    assert client.get(url).context["table"] == table


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("table=reno", 'no table called "reno"'),
        ("table=custom&decks=" + "9" * 500, "not one of the available choices"),
        ("table=custom&no_hole_card=on&dealer_peeks=on", "no hole card cannot peek"),
        ("cell=hard-99-2", "is not a chart cell"),
        ("cell=hard-20-2", "Hard 20 always stands"),
        ("table=+Downtown", "Basic strategy: Downtown"),
        ("table=custom", "Change the rules"),
    ],
    ids=lambda text: text[:30],
)
def test_an_odd_address_gets_a_plain_answer(client, query, message):
    assert message in page(client, f"/strategy/?{query}")


def test_only_a_book_that_has_to_be_built_counts_against_the_limit(client, use_up):
    page(client, strategy_url(CUSTOM))
    use_up(CUSTOM_BOOKS)
    page(client, f"{strategy_url(CUSTOM)}&cell=hard-12-2")
    page(client, "/strategy/?table=classic")
    for route in ("strategy", "odds"):
        refused = client.get(f"/{route}/?table=custom&decks=5&hand=T6&upcard=T")
        assert refused.status_code == 429
        assert "too many custom rule sets" in refused.text


@pytest.mark.parametrize("url", ["/strategy/", "/odds/"])
def test_too_many_calculations_are_refused(client, use_up, url):
    page(client, url)
    use_up(CALCULATIONS)
    assert client.get(url).status_code == 429


def test_a_beginners_chart_says_nothing_of_counts(client):
    assert "true count" not in page(client, "/strategy/?cell=hard-12-3")


def test_the_chart_shows_the_top_indices_in_its_squares_and_in_a_list(client):
    html = page(client, "/strategy/?indices=top&cell=hard-16-10")
    assert re.search(r'id="hard-12-3"[^>]*>H<small class="stand">S\+2</small>', html)
    assert re.search(r'id="hard-12-4"[^>]*>S<small class="hit">H<0</small>', html)
    assert "Stand at +1 or more, if you cannot double or surrender." in html
    assert 'href="/strategy/?table=downtown&indices=top"' in html
    hands = re.findall(r"<td>(\w+ [^<]* against [^<]*)</td>", html)
    assert (len(hands), hands[:2]) == (20, ["Any hand against an ace", "Hard 16 against a 10"])
    assert page(client, "/strategy/?indices=all").count(" or more") > 100


def test_the_star_is_explained_only_where_an_index_has_one(client):
    assert "* Only where" in page(client, "/strategy/?indices=top")
    assert "* Only where" not in page(client, "/strategy/?indices=top&table=classic")


def test_custom_rules_show_their_chart_at_once_and_work_out_the_indices_after(client):
    html = page(client, f"{strategy_url(replace(CUSTOM, decks=6))}&indices=top")
    assert len(marks(html)) == 330
    assert "<progress" in html


def test_a_charlie_chart_says_where_it_is_wrong(client):
    assert "With 4 cards:</b> hard 12 against 4–6;" in page(client, "/strategy/?charlie=5")
    assert "long hands" not in page(client, "/strategy/")
