"""Every address of the site, found by walking the URLconf."""

from django.urls import URLResolver, get_resolver, reverse

from tables.models import Round, Session, Shoe

# What a number in an address stands for. A new route with one has to be added here.
OWNED = {
    "session": Session,
    "shoes": Session,
    "shoe": Shoe,
    "round": Round,
    "share": Round,
    "withdraw": Round,
}
OTHER_ARGUMENTS = {
    "name": "Alice",
    "token": "no-such-token",
    "uidb64": "MQ",
    "code": "no-such-code",
    "day": "2026-01-01",
    "number": 1,
}


def routes(resolver=None):
    """The patterns outside the admin."""
    for entry in (resolver or get_resolver()).url_patterns:
        if not isinstance(entry, URLResolver):
            yield entry
        elif entry.namespace != "admin":
            yield from routes(entry)


def addresses_of(route):
    """One address, or one for each stored row that it can name."""
    arguments = route.pattern.converters
    if "pk" in arguments:
        keys = OWNED[route.name].objects.order_by("pk").values_list("pk", flat=True)
        return [reverse(route.name, args=[pk]) for pk in keys]
    return [reverse(route.name, kwargs={name: OTHER_ARGUMENTS[name] for name in arguments})]


def every_address():
    return [address for route in routes() for address in addresses_of(route)]
