"""Tags and filters that every template has without loading them."""

from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tables.engine import Card, format_money
from tables.felt.pieces import stack_of
from tables.strategy.values import in_dollars

register = template.Library()
register.filter(in_dollars)

_MINUS = "−"


@register.filter
def money(cents: float) -> str:
    return format_money(round(cents)).replace("-", _MINUS)


@register.filter
def gain(cents: float) -> str:
    """Money with its sign: +$10 or −$7.50."""
    return format_money(round(cents), signed=True).replace("-", _MINUS)


@register.filter
def signed(number: float, places: int = 2) -> str:
    text = f"{number:+,.{places}f}" if round(number, places) else f"{0:.{places}f}"
    return text.replace("-", _MINUS)


@register.filter
def percent(share: float, places: int = 0) -> str:
    return f"{share:z.{places}%}".replace("-", _MINUS)


@register.filter
def tone(number: float) -> str:
    """The class that colours a gain or a loss."""
    return "up" if number > 0 else "down" if number < 0 else "level"


@register.simple_tag
@cache
def card(face: Card | str | None) -> SafeString:
    """Draw a card, or a code such as "AS". None is face down."""
    shown = Card.parse(str(face)) if face else None
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/></svg>',
        shown.name if shown else "face-down card",
        static("web/cards.svg"),
        shown or "back",
    )


@register.inclusion_tag("lobby/example.html")
def example(cards: str, caption: str) -> dict[str, object]:
    return {"cards": cards.split(), "caption": caption}


@register.simple_tag
@lru_cache(maxsize=1024)
def stack(cents: int) -> SafeString:
    chips = format_html_join("", '<i class="chip chip-{}"></i>', zip(stack_of(cents)))
    return format_html('<span class="stack">{}</span>', chips)


@register.filter
def abbreviated(number: int) -> str:
    """25K or 1M where that is exact."""
    for unit, letter in ((1_000_000, "M"), (1000, "K")):
        if number % unit == 0:
            return f"{number // unit}{letter}"
    return f"{number:,}"


@register.filter
def short_money(cents: int) -> str:
    return f"${abbreviated(cents // 100)}"


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, number: int) -> str:
    """This page's address with another page number, under `page_key` if the context has one."""
    query = context["request"].GET.copy()
    query[context.get("page_key", "page")] = number
    return f"?{query.urlencode()}"


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, route: str, label: str, *also: str) -> SafeString:
    """A link that is marked on its own pages, and under the paths in `also`."""
    url, path = reverse(route), getattr(context.get("request"), "path", None)
    here = path == url or any((path or "").startswith(it) for it in (url, *also) if it != "/")
    link = '<a href="{}" aria-current="true">{}</a>' if here else '<a href="{}">{}</a>'
    return format_html(link, url, label)
