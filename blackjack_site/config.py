"""What the host sets in the environment, parsed and checked. docs/hosting.md describes each."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside this package. A checkout has them beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
BASE_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


@dataclass(frozen=True)
class Mail:
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str


@dataclass(frozen=True)
class Config:
    data_dir: Path
    database: dict[str, Any]
    debug: bool
    secret_key: str
    public_url: str
    trusted_proxies: list[IPv4Network | IPv6Network]
    mail: Mail | None

    @property
    def login_cookie(self) -> str:
        """Browsers share cookies between ports, so each copy of the site needs its own name."""
        copy = self.public_url or f"{self.data_dir} {self.database['NAME']}"
        return f"blackjack_session_{zlib.crc32(ascii(copy).encode()):08x}"


def read_config(environ: Mapping[str, str]) -> Config:
    """Raise ImproperlyConfigured, with one line that names the variable, if any is wrong."""

    def get(name: str) -> str:
        return environ.get(name, "").strip()

    data_dir = _data_dir(get("BLACKJACK_DATA_DIR"))
    public_url = _public_url(get("BLACKJACK_PUBLIC_URL"))
    debug = _debug(get("BLACKJACK_DEBUG"))
    if debug and public_url:
        raise ImproperlyConfigured(
            "BLACKJACK_DEBUG cannot be on with BLACKJACK_PUBLIC_URL: "
            "debug pages show secrets, the order of the cards among them."
        )
    return Config(
        data_dir=data_dir,
        database=_database(get("DATABASE_URL"), data_dir),
        debug=debug,
        secret_key=_secret_key(get("BLACKJACK_SECRET_KEY")),
        public_url=public_url,
        trusted_proxies=_proxies(get("BLACKJACK_TRUSTED_PROXIES")),
        mail=_mail(get("BLACKJACK_MAIL_URL"), get("BLACKJACK_MAIL_FROM"), public_url),
    )


def _data_dir(text: str) -> Path:
    if not text:
        return user_data_path("blackjack-site", appauthor=False) if INSTALLED else BASE_DIR / "data"
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError:
        raise ImproperlyConfigured(
            f"BLACKJACK_DATA_DIR starts with {Path(text).parts[0]}, which is nobody's home folder."
        ) from None


def _debug(text: str) -> bool:
    if text.lower() in {"1", "true", "yes", "on"}:
        return True
    if text.lower() in {"", "0", "false", "no", "off"}:
        return False
    raise ImproperlyConfigured(f"BLACKJACK_DEBUG must be 1 or 0, not {text!r}.")


def _secret_key(text: str) -> str:
    if text and (len(text) < 50 or len(set(text)) < 5):
        raise ImproperlyConfigured("BLACKJACK_SECRET_KEY must be at least 50 random characters.")
    return text


def _database(url: str, data_dir: Path) -> dict[str, Any]:
    if not url:
        return {"ENGINE": SQLITE, "NAME": data_dir / "blackjack.sqlite3"}
    try:
        database = dict(dj_database_url.parse(url))
    except ValueError:
        database = {}
    if database.get("ENGINE") != POSTGRESQL or not database.get("NAME"):
        # The value is not repeated, because it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name, with any "
            "punctuation in the password percent-encoded. Leave it unset for SQLite."
        )
    return database


def _server_url(text: str) -> SplitResult | None:
    """Split a URL that names a server and nothing on it. None if it is anything else."""
    try:
        url = urlsplit(text)
        valid = url.hostname and url.port != 0 and url.path in {"", "/"}
    except ValueError:
        return None
    return url if valid and not url.query and not url.fragment else None


def _public_url(text: str) -> str:
    if not text:
        return ""
    url = _server_url(text.lower())
    if (
        url is None
        or url.scheme not in {"http", "https"}
        or not re.fullmatch(r"([a-z0-9.-]+|\[[a-f0-9:.]+\])(:\d+)?", url.netloc)
    ):
        raise ImproperlyConfigured(
            "BLACKJACK_PUBLIC_URL must look like https://blackjack.example.com, "
            f"with no path, not {text!r}."
        )
    # Browsers leave the default port out of the Origin header, which CSRF compares with this.
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"


def _proxies(text: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item) for item in text.replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            "BLACKJACK_TRUSTED_PROXIES must list addresses or networks, "
            f"such as 127.0.0.1,10.0.0.0/8: {error}."
        ) from None


def _mail(text: str, sender: str, public_url: str) -> Mail | None:
    if not text:
        return None
    url = _server_url(text)
    if url is None or url.scheme not in MAIL_PORTS:
        raise ImproperlyConfigured(
            "BLACKJACK_MAIL_URL must look like smtp+tls://user:password@host:587, "
            "or start with smtp+ssl:// or smtp://."
        )
    if "@" not in parseaddr(sender)[1]:
        raise ImproperlyConfigured(
            "BLACKJACK_MAIL_URL needs BLACKJACK_MAIL_FROM, the address that mail comes from."
        )
    if not public_url:
        # Otherwise any Host header is accepted, and a stranger could choose where a link leads.
        raise ImproperlyConfigured(
            "BLACKJACK_MAIL_URL needs BLACKJACK_PUBLIC_URL, for the links in the mail."
        )
    return Mail(
        scheme=url.scheme,
        host=url.hostname or "",
        port=url.port or MAIL_PORTS[url.scheme],
        user=unquote(url.username or ""),
        password=unquote(url.password or ""),
        sender=sender,
    )
