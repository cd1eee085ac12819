"""What every CSV download shares."""

import calendar
import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

CSV_TYPE = "text/csv; charset=utf-8"
_BYTE_ORDER_MARK = "\ufeff"  # tells Excel that the file is UTF-8
_MONTHS = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept"])
_VALUE = re.compile(rf"true|false|({_MONTHS})\W*\d.*", re.IGNORECASE)


def csv_heading(columns: Iterable[str]) -> str:
    return _BYTE_ORDER_MARK + csv_lines([columns])


def csv_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def in_dollars(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def as_text(name: str) -> str:
    """A spreadsheet would run =1+1, and would take 007, May 5 or TRUE for values."""
    is_plain = name[:1].isalpha() and not _VALUE.fullmatch(name)
    return name if is_plain or not name else f"'{name}"
