"""What a name may hold, in any script, and when two names are the same."""

import re
import unicodedata

from disarm import skeleton_key
from django.core.exceptions import ValidationError

# Persian and Sinhala are spelt with these. They change only the shape of the letters beside them.
_JOINERS = re.compile("[\u200c\u200d]")
_JOINERS_IN_USE = re.compile("(?<=[\u0600-\u0dff])[\u200c\u200d](?=[\u0600-\u0dff])")
# Fillers and variation selectors count as letters or marks, and draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
_BLANK_SYMBOLS = "\u115f\u1160\u2800"
_EMOJI_JOINER = "\u200d"  # makes one emoji of several
# A Burmese syllable can need five. Many more would spill over the lines above and below.
_MOST_MARKS = 5


def fold_name(name: str) -> str:
    """What every spelling of one name has in common."""
    return unicodedata.normalize("NFKC", _JOINERS.sub("", name)).strip().casefold()


def looks_of(name: str) -> set[str]:
    """Two names that share any of these can be mistaken for each other.

    A skeleton is Unicode's (UTS 39): the same for a Latin A and a Cyrillic one, or for I and l.
    """
    folded = fold_name(name)
    return {folded, skeleton_key(name), skeleton_key(folded)}


def looks_like(name: str, other: str) -> bool:
    return not looks_of(name).isdisjoint(looks_of(other))


def validate_name(name: str) -> None:
    """Letters and digits, with the vowel and tone marks that Hindi, Thai or Tamil put on them."""
    room_for_marks = 0
    for character in _JOINERS_IN_USE.sub("", name):
        category = unicodedata.category(character)
        if category == "Cf" or _BLANKS.match(character):
            raise ValidationError("That name holds an invisible character.")
        if category in ("Mn", "Mc"):
            if not room_for_marks:
                raise ValidationError("That name has an accent with no letter of its own.")
            room_for_marks -= 1
        elif character.isalnum() or character in "._-@+":
            room_for_marks = _MOST_MARKS if character.isalpha() else 0
        else:
            raise ValidationError("Use letters, digits and . _ - with no spaces.")


def tidy_label(typed: str, what: str, longest: int) -> str:
    """A name that others will read, such as a nickname. It may hold spaces and emoji."""
    label = " ".join(unicodedata.normalize("NFKC", typed).split())
    if len(label) > longest:
        raise ValidationError(f"A {what} has at most {longest} characters.")
    categories = set(map(unicodedata.category, label))
    if any(map(_is_invisible, label.replace(_EMOJI_JOINER, "") if "So" in categories else label)):
        raise ValidationError(f"That {what} holds an invisible character.")
    if not any(category[0] in "LNS" for category in categories):
        raise ValidationError(f"A {what} needs a letter, a digit or a symbol.")
    return label


def _is_invisible(letter: str) -> bool:
    return letter in _BLANK_SYMBOLS or unicodedata.category(letter) in ("Cc", "Cf", "Cs")
