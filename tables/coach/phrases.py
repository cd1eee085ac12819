"""Cards in everyday English, such as "a king and two 8s", rewritten as a plain list.

Three things have two meanings: "a" is an article or an ace, "two" is a count or a card, and "8s"
is a plural or a spade. Where the rest of the text does not settle which, it is refused.
"""

import re
from typing import NamedTuple

from tables.engine.errors import Malformed, quoted

RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king deuce"
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), start=1)}

_NAME = RANK_NAMES.replace(" ", "|")
_RANK = rf"(?:{_NAME}|10|[2-9atjqk])"
_PLURAL = rf"(?P<rank>{_RANK})(?P<ending>['’]s|e?s)\b"
_PAIR = re.compile(rf"\b(?:a\s+)?pair\s+(?:of\s+)?{_PLURAL}", re.I)
_COUNTED = re.compile(rf"(?<![:\w])(?P<count>{'|'.join(_COUNTS)}|[0-9]{{1,3}})\s+{_PLURAL}", re.I)
_UNCOUNTED = re.compile(rf"\b(?:(?:{_NAME})e?s|{_RANK}['’]s)\b", re.I)
_JOINT = r"(?:\band\b|[&,;+/])"
_ARTICLE = re.compile(
    rf"(?P<joint>{_JOINT}\s*)?\b(?P<word>an?|one)\s+"
    rf"(?=(?P<rank>{_RANK})\b(?!:)\s*(?P<end>{_JOINT}|of\b|$)?)",
    re.I,
)
_AND = ("and", "&")


def as_list(text: str) -> str:
    """Turn "a king and two 8s" into "king and 8:2"."""
    text = _PAIR.sub(r"\g<rank>:2", text)
    text = _COUNTED.sub(_tally, text)
    if plural := _UNCOUNTED.search(text):
        raise Malformed(f"Say how many {plural[0]}, such as two {plural[0]}.")
    return _without_articles(text)


def number_word(count: int) -> str:
    """A count as `as_list` reads it back: a word up to twelve, and then figures."""
    return _NUMBERS.split()[count - 1] if count <= len(_COUNTS) else str(count)


def _tally(phrase: re.Match[str]) -> str:
    count, rank = phrase["count"].lower(), phrase["rank"]
    could_be_a_spade = phrase["ending"].lower() == "s" and len(rank) <= 2
    if could_be_a_spade and count.isdigit() and 1 <= int(count) <= 10:
        raise Malformed(
            f"{quoted(phrase[0])} has two meanings. Write {rank}:{count} for {count} of them, "
            f"or {count} {rank} for a {count} and one {rank}."
        )
    return f"{rank}:{_COUNTS.get(count, count)}"


def _without_articles(text: str) -> str:
    """One sure article shows that the text is a sentence. Without any, "a 7" is an ace and a 7."""
    found = list(map(_Article.of, _ARTICLE.finditer(text)))
    is_sentence = any(article.is_sure for article in found)
    for article in found:
        if not article.is_sure and article.is_doubtful(is_sentence):
            raise Malformed(
                f"{quoted(f'{article.word} {article.rank}')} could be one card or two. "
                'Write ace for an ace, and leave out any other "a".'
            )
    return _ARTICLE.sub(r"\g<joint> ", text) if is_sentence else text


class _Article(NamedTuple):
    """A word such as "a" before a rank."""

    word: str
    rank: str
    before: str | None  # the "and" or comma on each side: empty at the text's ends, else None
    after: str | None

    @classmethod
    def of(cls, found: re.Match[str]) -> "_Article":
        before = found["joint"] if found.string[: found.start()].strip() else ""
        return cls(found["word"], found["rank"], _plain(before), _plain(found["end"]))

    @property
    def stands_apart(self) -> bool:
        return self.before is not None and self.after is not None

    @property
    def is_sure(self) -> bool:
        """As in "an 8", "and a 6" and "a king"."""
        follows_and = self.word == "a" and self.before in _AND
        return len(self.word) > 1 or follows_and or (len(self.rank) > 2 and self.stands_apart)

    def is_doubtful(self, is_sentence: bool) -> bool:
        if is_sentence:  # where a capital is an ace, unless it comes first
            return self.word == "A" and self.before != ""
        if len(self.rank) > 2:  # as in "a king 6"
            return True
        in_a_list = self.word == "a" and bool(self.before or self.after)  # as in "10, a 6"
        return self.stands_apart and (in_a_list or self.after in _AND)


def _plain(joint: str | None) -> str | None:
    return joint and joint.strip().lower()
