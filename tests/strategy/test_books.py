"""Drill progress is stored under a book's key, so a key may never change."""

import pytest

from tables.engine import TABLES, Rules
from tables.strategy.books import store_book

CUSTOM = Rules(decks=1, blackjack_pays="6:5", resplit_aces=True, reshuffle_at="4/5")
RELEASED_KEYS = {
    TABLES["vegas"].rules: "bb7c31ef6ad20cfbf9994184cd37b4b43967b1dd4a358fc0eaed7f5307c1ad9c",
    TABLES["downtown"].rules: "911280a7e7b2214d504b848fda6c5685f1fbaf35f3265b7c04e55f04150365c3",
    TABLES["classic"].rules: "a64cf3c7c2fd9ca45f7888e100fa187d6f5ba8b6906bd6d558991cbceb9e1149",
    TABLES["home1"].rules: "2d330d867f5876166aa948f7dccaa0d40d942379782ef7f6beab170f6c65e034",
    TABLES["home6"].rules: "4c9bac20e1f61cc5a32da1f135195026dbd21671c15b1c4a764941d64c0770e0",
    CUSTOM: "a8e096d7b6259b5901fcca62b24ce1d199dc4762c0f2426179129354bd9db04b",
}


@pytest.mark.parametrize(("rules", "key"), RELEASED_KEYS.items())
def test_released_rules_keep_their_books_key(db, rules, key):
    assert store_book(rules).key == key
