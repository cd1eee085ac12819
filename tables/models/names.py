"""What a name may hold, in any script, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError

# Persian and Sinhala are spelt with these. They change only the shape of the letters beside them.
_JOINERS = re.compile("[\u200c\u200d]")
_JOINERS_IN_USE = re.compile("(?<=[\u0600-\u0dff])[\u200c\u200d](?=[\u0600-\u0dff])")
# Fillers and variation selectors count as letters or marks, and draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# A Burmese syllable can need five. Many more would spill over the lines above and below.
_MOST_MARKS = 5


def fold_name(name: str) -> str:
    """What every spelling of one name has in common."""
    return unicodedata.normalize("NFKC", _JOINERS.sub("", name)).strip().casefold()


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
