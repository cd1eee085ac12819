"""Cards in everyday English, such as "a king and two 8s", rewritten as a plain list.

Three things have two meanings: "a" is an article or an ace, "two" is a count or a card, and "8s"
is a plural or a spade. Where the rest of the text does not settle which, it is refused.
"""

import re

from tables.engine.errors import Malformed, quoted

RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king deuce"
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), start=1)}

_NAME = RANK_NAMES.replace(" ", "|")
_RANK = rf"(?:{_NAME}|10|[2-9atjqk])"
_PLURAL = rf"(?P<rank>{_RANK})(?P<ending>['’]s|e?s)\b"
_PAIR = re.compile(rf"\b(?:a\s+)?pair\s+of\s+{_PLURAL}", re.I)
_COUNTED = re.compile(rf"(?<![:\w])(?P<count>{'|'.join(_COUNTS)}|[0-9]{{1,3}})\s+{_PLURAL}", re.I)
_UNCOUNTED = re.compile(rf"\b(?:(?:{_NAME})e?s|{_RANK}['’]s)\b", re.I)
_ARTICLE = re.compile(
    rf"(?P<joint>(?:\band|,)\s*)?\b(?P<word>an?|one)\s+(?=(?:(?P<name>{_NAME})|{_RANK})\b(?!:))",
    re.I,
)
_PHRASE_END = re.compile(r"\w+\s*(?:(?P<word>and\b)|,|$)", re.I)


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
    found = list(_ARTICLE.finditer(text))
    is_sentence = any(map(_is_surely_an_article, found))
    for article in found:
        if not _is_surely_an_article(article) and _is_doubtful(article, is_sentence):
            phrase = " ".join(text[article.start("word") :].replace(",", " ").split()[:2])
            raise Malformed(
                f"{quoted(phrase)} could be one card or two. Write ace for an ace, "
                "and leave out any other “a”."
            )
    return _ARTICLE.sub(r"\g<joint> ", text) if is_sentence else text


def _is_surely_an_article(article: re.Match[str]) -> bool:
    follows_and = article["word"] == "a" and "and" in (article["joint"] or "").lower()
    return follows_and or len(article["word"]) > 1 or bool(article["name"])


def _is_doubtful(article: re.Match[str], is_sentence: bool) -> bool:
    is_small, is_first = article["word"] == "a", not article.string[: article.start()].strip()
    if is_sentence:
        return not (is_small or is_first)
    # In "a 10 and 6" or "10, a 6", the two words stand apart as one card would.
    end = _PHRASE_END.match(article.string, article.end())
    if not end or not (is_first or article["joint"]):
        return False
    is_whole_text = is_first and end.end() == len(article.string)
    return bool(end["word"]) or (is_small and not is_whole_text)
