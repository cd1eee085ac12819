import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from blackjack_site.config import BASE_DIR, Mail, read_config
from blackjack_site.data_folder import stored_secret_key

MAIL = {
    "BLACKJACK_MAIL_URL": "smtp+tls://me%40example.com:p%2Fw@mail.example.com",
    "BLACKJACK_MAIL_FROM": "Dealer <dealer@example.com>",
    "BLACKJACK_PUBLIC_URL": "https://example.com",
}


def test_the_defaults_are_sqlite_with_debug_off_and_nobody_trusted():
    config = read_config({})
    assert config.database["NAME"] == BASE_DIR / "data/blackjack.sqlite3"
    assert (config.debug, config.trusted_proxies, config.mail) == (False, [], None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BLACKJACK_DATA_DIR", "~nobody-here/x"),
        ("BLACKJACK_DEBUG", "maybe"),
        ("BLACKJACK_DEBUG", "1"),
        ("BLACKJACK_SECRET_KEY", "hunter2"),
        ("BLACKJACK_PUBLIC_URL", ""),
        ("BLACKJACK_PUBLIC_URL", "example.com"),
        ("BLACKJACK_PUBLIC_URL", "ftp://example.com"),
        ("BLACKJACK_PUBLIC_URL", "https://example.com/blackjack"),
        ("BLACKJACK_PUBLIC_URL", "https://example.com:99999"),
        ("BLACKJACK_PUBLIC_URL", "https://*.example.com"),
        ("BLACKJACK_PUBLIC_URL", "https://[::1"),
        ("BLACKJACK_TRUSTED_PROXIES", "nginx"),
        ("BLACKJACK_MAIL_URL", "imap://me:hunter2@example.com"),
        ("BLACKJACK_MAIL_FROM", ""),
        ("DATABASE_URL", "me:hunter2@example.com"),
        ("DATABASE_URL", "mysql://me:hunter2@example.com/cards"),
        ("DATABASE_URL", "postgres://me:hunter2@example.com"),
        ("DATABASE_URL", "postgres://me:hunter2/@example.com/cards"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as caught:
        read_config(MAIL | {name: value})
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Example.com:443/", "https://example.com"),
        ("http://example.com:8080", "http://example.com:8080"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_public_url_is_written_as_browsers_write_an_origin(given, origin):
    assert read_config({"BLACKJACK_PUBLIC_URL": given}).public_url == origin


def test_a_mail_url_is_decoded():
    sender = MAIL["BLACKJACK_MAIL_FROM"]
    expected = Mail("smtp+tls", "mail.example.com", 587, "me@example.com", "p/w", sender)
    assert read_config(MAIL).mail == expected


def test_every_setting_has_one_row_in_the_docs():
    read = re.findall(
        r'(?<!\.)get\("([A-Z_]+)"\)', (BASE_DIR / "blackjack_site/config.py").read_text()
    )
    rows = re.findall(r"^\| `([A-Z_]+)` \|", (BASE_DIR / "docs/hosting.md").read_text(), re.M)
    assert sorted(rows) == sorted(read) != []


def test_everyone_who_asks_at_once_gets_the_same_new_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(stored_secret_key, [tmp_path / "data"] * 8))
    assert key != stored_secret_key(tmp_path / "elsewhere")


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ImproperlyConfigured, match=r"data folder .*file"):
        stored_secret_key(tmp_path / "file")
