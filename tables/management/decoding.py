"""Reading JSON as other tools write it, and refusing what could be read in two ways."""

import json
import math
from typing import Any

from tables.engine import Malformed
from tables.engine.errors import quoted

MAX_DIGITS = 300
MAX_EXACT = 2**53  # beyond this a float no longer tells one whole number from the next


def decode(text: str | bytearray, subject: str, advice: str) -> Any:
    """A refusal begins with `subject`, such as "The file". Broken JSON adds the `advice`."""
    try:
        return json.loads(
            text,
            parse_int=_whole_number,
            parse_float=_number,
            parse_constant=_number,
            object_pairs_hook=_without_repeats,
        )
    except UnicodeDecodeError:
        raise Malformed(f"{subject} is not UTF-8. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in error.doc else ""
        raise Malformed(
            f"{subject} is not JSON ({error.msg}: {line}column {error.colno}). {advice}"
        ) from None
    except RecursionError:
        raise Malformed(f"{subject} is nested too deeply.") from None


def _whole_number(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise Malformed(f"The number {quoted(text)} is too large: it is too long to read.")
    return int(text)


def _number(text: str) -> float:
    """Some tools write 1000 back as 1000.0."""
    if not math.isfinite(number := float(text)):
        raise Malformed(f"{quoted(text)} is not a finite number.")
    return int(number) if number.is_integer() and abs(number) <= MAX_EXACT else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise Malformed(f"{quoted(key)} is given twice, with different values.")
    return found
