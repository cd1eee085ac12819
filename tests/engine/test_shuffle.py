import pytest

from tables.engine import Deck, Malformed, Seeds, commitment, format_cards

from .helpers import reference


@pytest.mark.parametrize("shoe", reference("shuffles.jsonl"), ids=lambda shoe: shoe["client_seed"])
def test_the_reference_shuffles(shoe):
    deck = Deck(shoe["decks"], Seeds(shoe["server_seed"], shoe["client_seed"]))
    assert commitment(shoe["server_seed"]) == shoe["commitment"]
    assert format_cards(deck.draw() for _ in range(deck.size)) == shoe["order"]


@pytest.mark.parametrize("client", [" ", "~" * 64, "Lucky:0:7"])
def test_a_client_seed_is_used_exactly_as_typed(client):
    assert Seeds("server", client).client == client


@pytest.mark.parametrize(
    ("client", "cause"),
    [
        ("", "1 to 64"),
        ("x" * 65, "1 to 64"),
        ("café", "ASCII"),
        ("a\n", "ASCII"),
        ("\x7f", "ASCII"),
    ],
)
def test_a_client_seed_is_1_to_64_printable_ascii_characters(client, cause):
    with pytest.raises(Malformed, match=cause):
        Seeds("server", client)
