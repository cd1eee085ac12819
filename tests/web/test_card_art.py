import gzip
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tables.engine import PACK

STATIC = Path(__file__).parents[2] / "static"
SPRITE = ElementTree.parse(STATIC / "web/cards.svg").getroot()
PARTS = {part.get("id"): part for part in SPRITE.iter() if part.get("id")}
SUIT_SHAPES = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


def parts_of(name):
    """The name of every shared part that this one draws, once for each time it is drawn."""
    used = [element.get("href")[1:] for element in PARTS[name].iter() if element.get("href")]
    return used + [inner for part in used for inner in parts_of(part)]


@pytest.mark.parametrize("card", PACK, ids=str)
def test_a_card_shows_its_own_rank_and_suit(card):
    parts = parts_of(str(card))
    assert PARTS[str(card)].get("viewBox") == "0 0 100 140"
    assert PARTS[str(card)].get("color") == ("#c0262d" if card.suit in "HD" else "#1b1b21")
    assert parts.count(f"glyph-{card.rank}") == parts.count(f"{card.suit}-index") == 2
    assert set(parts) & set(SUIT_SHAPES.values()) == {SUIT_SHAPES[card.suit]}
    if figure := {"J": "jack", "Q": "queen", "K": "king"}.get(card.rank):
        assert parts.count(figure) == 2
    else:
        pips_outside_the_corners = parts.count(SUIT_SHAPES[card.suit]) - 2
        assert pips_outside_the_corners == card.value


def test_the_back_draws_only_parts_that_exist():
    assert "face" in parts_of("back")


@pytest.mark.parametrize("name", ["web/cards.svg", "web/favicon.svg"])
def test_the_art_needs_no_styles_fonts_or_paint_servers(name):
    source = (STATIC / name).read_text(encoding="utf-8")
    assert [text for text in ("<style", "style=", "<text", "url(") if text in source] == []


def test_the_whole_deck_is_a_small_download():
    assert len(gzip.compress((STATIC / "web/cards.svg").read_bytes())) < 10_000
