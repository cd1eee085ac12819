"""The site's own settings, with one more page."""

from blackjack_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
