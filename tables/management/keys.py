"""Refusing a key that was meant to count, and would otherwise be ignored."""

from collections.abc import Collection, Iterable

from tables.engine import Malformed
from tables.engine.errors import quoted
from tables.engine.rules import OPTIONS


def check_keys(given: Iterable[str], known: Collection[str], outer: Collection[str] = ()) -> None:
    """Keys like none of these, such as "id", pass. A nested object gives the line's as `outer`."""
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
