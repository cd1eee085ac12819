"""Stored rounds outlive releases. If these tests must change, so must the format number."""

import json

import pytest

from tables.engine import VEGAS, Event, Malformed, Move, Outcome, Phase, Round

from .helpers import deal, play

FORMAT_1 = """{
  "format": 1, "phase": "settled", "active": 1, "bet_cents": 1000,
  "insurance_cents": 500, "insurance_payout_cents": 0,
  "dealer": "5C AD 2H", "dealer_total": 18,
  "hands": [
    {"cards": "8S 3C TD", "total": 21, "bet_cents": 2000, "outcome": "win", "payout_cents": 4000},
    {"cards": "8H 6S 4D", "total": 18, "bet_cents": 1000, "outcome": "push", "payout_cents": 1000}
  ],
  "steps": [
    ["card", 0, "8S"], ["hole", null, "5C"], ["card", 0, "8H"], ["dealer", null, "AD"],
    ["insure", 0, null], ["peek", null, null],
    ["split", 0, null], ["card", 0, "3C"], ["double", 0, null], ["card", 0, "TD"],
    ["card", 1, "6S"], ["hit", 1, null], ["card", 1, "4D"], ["stand", 1, null],
    ["reveal", null, null], ["dealer", null, "2H"]
  ]
}"""


def busy_round():
    game = deal(VEGAS, player="8S 8H", dealer="5C AD", draws="3C TD 6S 4D 2H")
    return play(game, "insure split double hit stand").round


def test_a_round_is_written_in_format_1():
    assert busy_round().to_record() == json.loads(FORMAT_1)


def test_format_1_is_read_back():
    assert Round.from_record(json.loads(FORMAT_1)) == busy_round()


def test_reading_a_round_never_reruns_the_rules():
    record = json.loads(FORMAT_1)
    record["hands"][1] |= {"outcome": "win", "payout_cents": 2000}
    round = Round.from_record(record)
    assert (round.hands[1].outcome, round.net) == (Outcome.WIN, 2500)


def test_the_stored_words_never_change():
    assert " ".join(Phase) == "insurance playing waiting settled"
    assert " ".join(Event) == "card hole dealer peek reveal refill"
    assert " ".join(Move) == "hit stand double split surrender insure decline"
    assert " ".join(Outcome) == "blackjack win push lose bust surrender"


def test_a_newer_format_is_refused():
    with pytest.raises(Malformed, match="format 3, from a newer release"):
        Round.from_record(json.loads(FORMAT_1) | {"format": 3})
