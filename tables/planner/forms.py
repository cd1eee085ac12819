"""Reading a plan, from an address or from the planner's form."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms

from tables.coach.counting import signed_count
from tables.engine import VEGAS, Malformed, Table, dollars, format_money
from tables.engine.rules import MAX_SEATS, OPTIONS
from tables.engine.table import MAX_BANKROLL
from tables.models import CUSTOM, TABLE_NAMES, Player
from tables.picker.rules_form import MoneyField, RulesForm
from tables.picker.table_choice import TableChoice
from tables.picker.table_picker import table_choices
from tables.simulator import Game, Ramp
from tables.simulator.game import MOST_INDICES
from tables.simulator.ramp import MOST_COUNT
from tables.strategy.links import custom_query

from .plan import BEST, BET_FIELDS, Plan, bets_in_full, count_label, cut_label, usual_terms

_FOLLOW_THE_TABLE = ("min_bet", "max_bet", "reshuffle_at")
_RULE_FIELDS = {*RulesForm.options, *RulesForm.CONTROLS}


class DollarsField(MoneyField):
    def __init__(self, least: int, most: int = MAX_BANKROLL, **more: Any) -> None:
        super().__init__(**more)
        self.least, self.most = least, most

    def clean(self, value: Any) -> Any:
        if not (self.required or value.strip()):
            return None
        cents = super().clean(value)
        if cents % 100 or not self.least <= cents <= self.most:
            least, most = format_money(self.least), format_money(self.most)
            raise forms.ValidationError(f"Use whole dollars, from {least} to {most}.")
        return cents


def _number(field: type[forms.IntegerField], label: str, least: float, most: float) -> Any:
    message = f"Use a {'whole ' * (field is forms.IntegerField)}number from {least} to {most:,}."
    return field(
        label=label,
        min_value=least,  # type: ignore[arg-type]
        max_value=most,  # type: ignore[arg-type]
        widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], message),
    )


class PlanForm(forms.Form):
    """Always bound: whatever is left out has its usual value.

    The page sends back, as `filled`, the values that the server chose. While they are untouched
    it chooses again, so that the limits follow the table, and the best ramp follows everything.
    """

    use_required_attribute = False

    table = forms.CharField(label="Game", widget=forms.Select)
    reshuffle_at = forms.CharField(label="Shuffled after", widget=forms.Select)
    others = _number(forms.IntegerField, "Other players", 0, MAX_SEATS - 1)
    pace = _number(forms.IntegerField, "Rounds an hour", 1, 1000)
    bankroll = DollarsField(dollars(1), dollars(100_000_000))
    min_bet = DollarsField(dollars(1), label="Least bet")
    max_bet = DollarsField(dollars(1), label="Largest bet")
    indices = _number(forms.IntegerField, "Index plays", 0, MOST_INDICES)
    two_hands_from = forms.IntegerField(
        label="Play two hands", required=False, min_value=-MOST_COUNT, max_value=MOST_COUNT
    )
    sit_out = forms.BooleanField(label="It may sit out bad counts", required=False)
    hours = _number(forms.FloatField, "Hours of play", 0.1, 10_000)
    risk = _number(forms.FloatField, "Risk you accept, %", 0.01, 99)

    def __init__(self, sent: Mapping[str, str], player: Player | None) -> None:
        self.sent, self.was_filled = dict(sent), dict(parse_qsl(sent.get("filled", ""), True))
        given = self._without_what_was_filled()
        self.choice = TableChoice({k: v for k, v in given.items() if k != "reshuffle_at"})
        self.chosen = self._chosen_table()
        usual = usual_terms(self.chosen or VEGAS)
        given = {name: value for name, value in given.items() if value.strip()}
        self.is_best = given.get("ramp") == BEST
        if player and not self.is_best and not given.keys() & BET_FIELDS:
            given = self._saved_by(player, usual | given) | given
        self.is_best |= not given.keys() & BET_FIELDS
        self.filled = {name: usual[name] for name in _FOLLOW_THE_TABLE if name not in given}
        data = usual | dict.fromkeys(BET_FIELDS, "") | given | {"table": self.choice.slug}
        data["risk"] = data["risk"].strip().removesuffix("%")
        super().__init__(data, auto_id="plan-%s")
        self._add_fields(player, usual)
        self.plan: Plan | None = None
        self.full_clean()
        if self.plan and self.plan.ramp and "filled" not in sent:
            data |= bets_in_full(self.plan.ramp)

    def show_best(self, ramp: Ramp | None) -> None:
        """Fill in the bets, or empty them while there are no figures."""
        bets = bets_in_full(ramp)
        if self.errors:  # They stay while another field is being corrected.
            bets = {name: self.was_filled.get(name, "") for name in bets}
        self.filled |= bets
        self.data = {**self.data, **bets}

    @property
    def filled_value(self) -> str:
        return urlencode(self.filled | {"table": self.choice.slug, "decks": self._decks})

    @property
    def refilled(self) -> set[str]:
        """The fields whose value on the page is now out of date. One being retyped is not."""
        changed = {name for name, value in self.filled.items() if self.sent.get(name) != value}
        blank = {name for name in _FOLLOW_THE_TABLE if not self.sent.get(name, "").strip()}
        has_other_decks = self.was_filled.get("decks") != str(self._decks)
        return changed - blank | ({"reshuffle_at"} if has_other_decks else set())

    @property
    def has_new_table(self) -> bool:
        return self.was_filled.get("table") != self.choice.slug

    def clean(self) -> None:
        read = self.cleaned_data
        if self.chosen is None:
            return self.add_error("table", self.choice.error or "Correct the rules below.")
        if read.get("max_bet", MAX_BANKROLL) < read.get("min_bet", 0):
            self.add_error("max_bet", "It cannot be below the least bet.")
        try:
            rules = replace(self.chosen.rules, reshuffle_at=self.data["reshuffle_at"])
        except Malformed:
            return self.add_error("reshuffle_at", "Choose a share from 1/2 to 7/8.")
        two_hands_from = read.get("two_hands_from")
        if two_hands_from is not None and self.chosen.max_spots < 2:
            self.add_error("two_hands_from", "This table deals one hand to a player.")
        if self.errors:
            return None
        try:
            game = Game(rules, read["indices"], read["others"], two_hands_from)
        except Malformed as error:
            return self.add_error("others", str(error))
        bets = {count: read[name] for name, count in BET_FIELDS.items() if read[name] is not None}
        terms = ("bankroll", "min_bet", "max_bet", "pace", "sit_out", "hours", "risk")
        self.plan = Plan(
            choice=self.choice.slug,
            table=self.chosen,
            game=game,
            ramp=None if self.is_best else Ramp.of(bets, two_hands_from),
            **{name: read[name] for name in terms},
        )
        return None

    @property
    def _decks(self) -> int:
        return (self.chosen or VEGAS).rules.decks

    def _without_what_was_filled(self) -> dict[str, str]:
        sent, filled = self.sent, self.was_filled
        dropped = {name for name in _FOLLOW_THE_TABLE if sent.get(name) == filled.get(name)}
        more = {}
        if sent.get("ramp") == BEST or (
            filled and all(sent.get(name, "") == filled.get(name) for name in BET_FIELDS)
        ):
            dropped |= set(BET_FIELDS)
            more = {"ramp": BEST}
        if filled and sent.get("table") != CUSTOM:
            dropped |= _RULE_FIELDS
            dropped |= {"reshuffle_at"} if sent.get("table") != filled.get("table") else set()
        elif (last := filled.get("table", CUSTOM)) != CUSTOM:
            # Custom rules start from the game that was shown.
            more |= custom_query(TableChoice({"table": last}).rules or VEGAS.rules)
            dropped -= set(_FOLLOW_THE_TABLE)
        return {name: value for name, value in sent.items() if name not in dropped} | more

    def _chosen_table(self) -> Table | None:
        choice = self.choice
        if choice.slug != CUSTOM:
            return choice.table
        return Table(CUSTOM, TABLE_NAMES[CUSTOM], choice.rules) if choice.rules else None

    def _saved_by(self, player: Player, given: Mapping[str, str]) -> dict[str, str]:
        """The plan that the player has saved for this game, if any."""
        if self.chosen is None:
            return {}
        rules = vars(self.chosen.rules) | {"reshuffle_at": given["reshuffle_at"]}
        for saved in player.saved_ramps:
            if vars(saved.game.rules) == rules:
                return saved.terms | bets_in_full(saved.ramp)
        ramp = player.general_ramp
        return bets_in_full(ramp.within(self.chosen.stakes)) if ramp else {}

    def _add_fields(self, player: Player | None, usual: Mapping[str, str]) -> None:
        for name, count in BET_FIELDS.items():
            self.fields[name] = DollarsField(0, label=count_label(count), required=False)
        for name in ("pace", "bankroll", "min_bet", "max_bet", "hours", "risk"):
            self.fields[name].widget.attrs["placeholder"] = usual[name]
        shares = [*OPTIONS["reshuffle_at"].choices, usual["reshuffle_at"]]
        offers = {
            "table": table_choices(player, self.choice.slug) | {CUSTOM: "Custom rules…"},
            "reshuffle_at": {share: cut_label(share, self._decks) for share in shares},
            "others": {"0": "None"} | {str(n): str(n) for n in range(1, MAX_SEATS)},
            "indices": {"0": "None", "1": "The top one"}
            | {str(n): f"The top {n}" for n in (5, 10, 15, 20, 30, 50)}
            | {str(MOST_INDICES): "All of them"},
            "two_hands_from": {"": "Never"}
            | {str(count): f"At {signed_count(count)} or more" for count in range(7)}
            | {str(-MOST_COUNT): "Always"},
        }
        for name, offered in offers.items():
            # An address may hold a value that the list does not offer.
            own = self.data[name][:24]
            choices = offered if own in offered else offered | {own: own}
            self.fields[name].widget = forms.Select(choices=choices.items())


def rival_of(plan: Plan, versus: str, player: Player | None) -> PlanForm:
    """`versus` is another plan's query. One that names only a table has this plan's terms."""
    query = dict(parse_qsl(versus))
    if set(query) == {"table"}:
        query |= plan.terms | {"ramp": BEST}
    return PlanForm(query, player)
