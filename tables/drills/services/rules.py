"""Which rules a player can drill: those of the table picker, and any that have a stored book."""

from tables.engine import Malformed, Rules, Table
from tables.models import CUSTOM, TABLE_NAMES, Player, StoredBook
from tables.models.book import BOOK_PREFIX
from tables.picker import table_picker
from tables.strategy.books import store_book


def table_choices(player: Player, current: str = "") -> dict[str, str]:
    """Names by the value of the `table` option."""
    choices = table_picker.table_choices(player, current)
    if current.startswith(BOOK_PREFIX):
        choices[current] = _name_of(player, current.removeprefix(BOOK_PREFIX))
    return choices


def table_for(player: Player, choice: str) -> Table:
    """Raises a `BlackjackError` if there is no such table."""
    if not choice.startswith(BOOK_PREFIX):
        return table_picker.table_for(choice)
    key = choice.removeprefix(BOOK_PREFIX)
    if not (book := StoredBook.objects.filter(key=key).first()):
        raise Malformed("Those custom rules are no longer kept.")
    return Table(CUSTOM, _name_of(player, key), Rules(**book.rules))


def choice_of(rules: Rules) -> str:
    """For rules that have no name. It stores their book."""
    return BOOK_PREFIX + store_book(rules).key


def last_custom_choice(player: Player) -> str | None:
    books = player.sessions.filter(table=CUSTOM).order_by("pk").values_list("book", flat=True)
    return (key := books.last()) and BOOK_PREFIX + key


def _name_of(player: Player, book: str) -> str:
    """What the player last played these rules as."""
    played = player.sessions.filter(table=CUSTOM, book=book).order_by("pk").last()
    return played.table_name if played else TABLE_NAMES[CUSTOM]
