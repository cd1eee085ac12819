"""Tags that keep the table quick to draw, since every press draws it."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from tables.engine import Card
from tables.felt.pieces import FeltHand

from .blackjack import card

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=2048)
def include_cached(name: str, **context: Hashable) -> SafeString:
    """Like `include ... only`, but the template is rendered once for each set of values."""
    return render_to_string(name, context)


@register.simple_tag
def hand(spot: FeltHand) -> SafeString:
    """A fan of cards, each marked with its beats for play/dealing.js."""
    slots = (_slot(it.card, it.total, it.peeked, it.dealt, it.turned) for it in spot.cards)
    return mark_safe(f'<div class="hand">{"".join(slots)}</div>')


@lru_cache(maxsize=4096)
def _slot(face: Card | None, total: str, peeked: int, dealt: int, turned: int) -> SafeString:
    beats = {"peeked": peeked, "dealt": dealt, "turned": turned}
    marks = format_html_join("", ' data-{}="{}"', (beat for beat in beats.items() if beat[1]))
    return format_html('<span class="slot" data-total="{}"{}>{}</span>', total, marks, card(face))
