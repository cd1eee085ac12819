"""Tables, cards, shoes and keys, as a command's input gives them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from tables.coach import parse_values
from tables.coach.shoe import Counts, check_unseen, require_in_shoe, shoe_without
from tables.engine import TABLES, Malformed, Rules, Table, table_named
from tables.engine.errors import quoted
from tables.engine.rules import OPTIONS


def table_of(question: dict[str, Any]) -> Table:
    """The table that a question names, with its `rules` overrides."""
    name, changes = question.get("table"), question.get("rules")
    if not isinstance(name, str):
        raise Malformed(f'"table" must name a table: {", ".join(TABLES)}.')
    table = table_named(name)
    if changes is None:
        return table
    if not isinstance(changes, dict):
        raise Malformed('"rules" must be an object, such as {"decks": 2}.')
    if type(share := changes.get("reshuffle_at")) in (int, float):
        changes = changes | {"reshuffle_at": f"{share:.6f}" if share else "0"}
    for key in changes:
        if key not in OPTIONS and (rule := meant_by(key, OPTIONS)):
            raise Malformed(f'There is no rule called {quoted(key)}. Did you mean "{rule}"?')
    meant = {name: OPTIONS[name].read(it) for name, it in changes.items() if name in OPTIONS}
    return replace(table, rules=table.rules.with_changes(changes | meant))


def cards_of(question: dict[str, Any], key: str, example: str) -> tuple[int, ...]:
    """Cards as text. A bare number, or a list of cards, can mean only one thing too."""
    given = question.get(key)
    parts = given if isinstance(given, list) else [given]
    if any(type(part) not in (str, int) for part in parts):
        raise Malformed(f'"{key}" must be given as text, such as "{example}".')
    return parse_values(" / ".join(map(str, parts)))


def unseen_of(question: dict[str, Any], rules: Rules, shown: tuple[int, ...] = ()) -> Counts:
    """The counts in `unseen`, or else a full shoe less the cards in `seen` and those shown."""
    given, has_seen = question.get("unseen"), question.get("seen") is not None
    seen = cards_of(question, "seen", example="5 5 K") if has_seen else ()
    left = shoe_without(rules.decks, (*shown, *seen))
    if given is None:
        return left
    if not isinstance(given, list):
        raise Malformed('"unseen" must be a list of ten counts, aces to tens.')
    unseen = tuple(map(whole, given))
    check_unseen(unseen)
    require_in_shoe(rules.decks, shown, unseen)
    if seen and unseen != left:
        raise Malformed('"seen" and "unseen" describe different shoes. Give only one of them.')
    return unseen


def whole(number: Any) -> Any:
    """Some programs write 24 as "24". Anything else is left for a later check to judge."""
    is_digits = isinstance(number, str) and re.fullmatch(r"\s*[0-9]{1,9}\s*", number)
    return int(number) if is_digits else number


def check_keys(given: Iterable[str], known: Collection[str], outer: Collection[str] = ()) -> None:
    """Refuse a key that was meant to count, and would otherwise be ignored.

    Keys like none of these, such as "id", pass. A nested object gives the line's as `outer`.
    """
    for key in given:
        if key in known:
            continue
        if meant := meant_by(key, known):
            raise Malformed(f'There is no key called {quoted(key)}. Did you mean "{meant}"?')
        if rule := meant_by(key, OPTIONS):
            raise Malformed(f'{quoted(key)} belongs in "rules", as "rules": {{"{rule}": ...}}.')
        if meant := meant_by(key, outer):
            raise Malformed(f'"{meant}" is for the whole line, so it belongs beside "table".')


def meant_by(key: str, names: Iterable[str]) -> str | None:
    """The name that a key matches, but for its case, its separators or one slip of the hand."""
    typed, plain = _plain(key), {_plain(name): name for name in names}
    near = (name for letters, name in plain.items() if _is_one_slip(typed, letters))
    return plain.get(typed) or next(near, None)


def _plain(key: str) -> str:
    return "".join(filter(str.isalnum, key.casefold()))


def _is_one_slip(typed: str, name: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    same = next((at for at, letter in enumerate(name) if typed[at : at + 1] != letter), len(name))
    typed, name = typed[same:], name[same:]
    return typed[1:] in (name, name[1:]) or typed in (name[1:], name[1::-1] + name[2:])
