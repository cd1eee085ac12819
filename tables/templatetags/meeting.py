"""Tags for times, clocks and an invitation's QR code."""

from datetime import UTC, datetime
from functools import lru_cache

import segno
from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list

from tables.engine import Card

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=128)
def qr_code(link: str) -> SafeString:
    drawing = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return format_html(
        '<div class="qr" role="img" aria-label="QR code of the link">{}</div>', mark_safe(drawing)
    )


@register.simple_tag
def when(moment: datetime) -> SafeString:
    """In UTC, until web/times.js puts it in the viewer's own zone."""
    return _local_time(moment, "time", "j M Y, H:i e")


@register.simple_tag
def day_of(moment: datetime) -> SafeString:
    """Like `when`, without the time of day."""
    return _local_time(moment, "day", "j M Y")


def _local_time(moment: datetime, kind: str, format: str) -> SafeString:
    moment = moment.astimezone(UTC)
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        kind,
        format_date(moment, format),
    )


@register.filter
def ms_until(moment: datetime) -> int:
    """A browser's clock may be wrong, so it is told how long is left, and not until when."""
    return max(0, int((moment - timezone.now()).total_seconds() * 1000))


@register.filter
def in_words(names: list[str]) -> str:
    """Rookie, Regular and The book."""
    return str(get_text_list(names, "and"))


@register.filter
def card_names(cards: list[Card]) -> str:
    return in_words([card.name for card in cards])


@register.filter
def on_a_bet_of(bets: float, cents: int) -> float:
    """The size of a gain or a loss in bets, as money."""
    return abs(bets) * cents


@register.filter
def duration(seconds: float) -> str:
    """41.3 s, or 2:05.0."""
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}" if minutes else f"{tenths / 10:.1f} s"


@register.simple_tag
def countdown(deadline: datetime, seconds: int = 0) -> SafeString:
    """web/times.js runs it. With the `seconds` that it started from, it has a ring that empties."""
    left = ms_until(deadline)
    minutes, rest = divmod(-(-left // 1000), 60)
    return format_html(
        '<span class="countdown" role="timer" aria-label="Time left" data-left="{}"{}>{}</span>',
        left,
        format_html(' data-from="{}"', seconds * 1000) if seconds else "",
        60 * minutes + rest if seconds else f"{minutes}:{rest:02}",
    )
