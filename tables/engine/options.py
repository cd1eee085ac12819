"""How a rule is declared. `Rules` has the declarations."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeVar

from .errors import Malformed, quoted

T = TypeVar("T")
_KINDS = {bool: "true or false", int: "a whole number", str: "text"}
_ON, _OFF = ("on", "true", "yes", "1"), ("off", "false", "no", "0", "")


class Group(Enum):
    """The parts of the rules form, in order."""

    CARDS = "Cards and payouts"
    DEALER = "The dealer"
    HANDS = "Doubling and splitting"
    SURRENDER = "Giving up a hand"
    RARE = "Rare rules"


@dataclass(frozen=True)
class Option:
    """What checks, forms, wording and the solver know of one rule."""

    default: Any
    label: str
    choices: Mapping[Any, str] = field(default_factory=dict)  # with labels; none for a switch
    hint: str = ""
    wording: Mapping[Any, str] = field(default_factory=dict)  # a value's line in the table's rules
    refusal: str = ""  # for a value that is no choice, where listing the choices reads badly
    group: Group = Group.RARE
    # For a switch: the values that other rules must have, or it is as good as off.
    applies_when: Mapping[str, Collection[Any]] = field(default_factory=dict)
    any_value: bool = False  # the choices are only the usual values
    changes_odds: bool = True
    since: str = "1.0"  # the first release with this rule

    @property
    def is_switch(self) -> bool:
        return not self.choices

    def applies(self, chosen: Mapping[str, Any]) -> bool:
        return all(chosen.get(name) in values for name, values in self.applies_when.items())

    def read(self, given: Any) -> Any:
        """The value meant by text such as "off" or "4". Anything else is left for `check`."""
        if not isinstance(given, str):
            return given
        text = given.strip().lower()
        if self.is_switch:
            return text in _ON if text in _ON + _OFF else given
        if type(self.default) is int:
            return int(float(text)) if re.fullmatch(r"[0-9]{1,9}(\.0+)?", text) else given
        return text

    def check(self, name: str, value: object) -> None:
        if type(value) is not (kind := type(self.default)):
            raise Malformed(f"{name} must be {_KINDS[kind]}, not {quoted(value)}.")
        if not (self.is_switch or self.any_value or value in self.choices):
            *others, last = map(str, self.choices)
            raise Malformed(self.refusal or f"{name} must be {', '.join(others)} or {last}.")


def option(default: T, label: str, choices: Mapping[T, str] | None = None, **more: Any) -> T:
    """A field of `Rules`."""
    declared = Option(default, label, choices or {}, **more)
    return field(default=default, metadata={"option": declared})
