"""Django's settings. Hosts change them through the environment: see docs/hosting.md."""

import os
from datetime import timedelta
from typing import Any

from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from blackjack_site.config import BASE_DIR, SQLITE, read_config
from blackjack_site.data_folder import stored_secret_key
from blackjack_site.sqlite import LOG_PRAGMAS

_config = read_config(os.environ)

DEBUG = _config.debug
DATA_DIR = _config.data_dir
SECRET_KEY = _config.secret_key or SimpleLazyObject(lambda: stored_secret_key(DATA_DIR))
SECRET_KEY_IS_GIVEN = bool(_config.secret_key)

INSTALLED_APPS = [
    "tables",  # First, so that its commands and templates replace Django's.
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "axes",
]
MIDDLEWARE = [
    "blackjack_site.health.health_check",
    "blackjack_site.proxies.forwarded_headers",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "blackjack_site.guards.refuse_malformed",
    "blackjack_site.errors.fail_fast_during_outage",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "blackjack_site.cookies.keep_logins",
    "tables.web.presses.one_action_per_press",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "tables.web.stale.StaleRequestMiddleware",
    "tables.matches.views.visits.end_overdue_entries",
]
ROOT_URLCONF = "blackjack_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["tables.templatetags.blackjack"],
        },
    }
]
MESSAGE_STORAGE = "blackjack_site.cookies.MessageCookie"
TIME_ZONE = "UTC"
USE_I18N = False

# Database

# How long to wait for another transaction. A player is then told, with a 503.
LOCK_SECONDS = 4
DATABASES: dict[str, dict[str, Any]] = {"default": _config.database}
if _config.database["ENGINE"] == SQLITE:
    DATABASES["default"] |= {
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a reader fails at once if it then has to wait to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": LOCK_SECONDS,
            # FULL: an acknowledged move outlives a power cut too.
            "init_command": f"{LOG_PRAGMAS}; PRAGMA synchronous=FULL",
        },
    }
else:
    from blackjack_site.hangups import WatchedConnection

    DATABASES["default"] |= {
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": True,  # A pooler in transaction mode would lose them.
        "OPTIONS": {
            "connect_timeout": 5,
            **_config.database.get("OPTIONS", {}),
            "pool": {
                "connection_class": WatchedConnection,
                "min_size": 1,
                "max_size": 18,  # the most threads that a worker can have
                "timeout": 2,
                # The pool backs off for this long. Giving up early lets the next request try
                # afresh, so the site is back as soon as the database is.
                "reconnect_timeout": 3,
            },
        },
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Each queue has a worker of its own, so one kind of slow work never holds up another.
TASKS = {
    "default": {
        "BACKEND": "django_tasks_db.DatabaseBackend",
        "QUEUES": ["default", "bulk", "mail", "charts", "simulations"],
    }
}

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

# Accounts

AUTH_USER_MODEL = "tables.Player"
CSRF_FAILURE_VIEW = "tables.web.stale.answer_stale_form"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_NAME = _config.login_cookie
CSRF_COOKIE_NAME = "blackjack_csrf"
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())
AUTHENTICATION_BACKENDS = ["blackjack_site.backends.ThrottledBackend"]
PASSWORD_HASHERS = ["blackjack_site.backends.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username"], "max_similarity": 1},
    },
]

# By name and address together, so that nobody can lock out a player who is somewhere else.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "blackjack_site.backends.attempted_name"
AXES_CLIENT_IP_CALLABLE = "blackjack_site.backends.client_network"
AXES_LOCKOUT_CALLABLE = "blackjack_site.backends.locked_out"
AXES_DISABLE_ACCESS_LOG = True

MAIL_ENABLED = _config.mail is not None
if _config.mail:
    EMAIL_HOST = _config.mail.host
    EMAIL_PORT = _config.mail.port
    EMAIL_HOST_USER = _config.mail.user
    EMAIL_HOST_PASSWORD = _config.mail.password
    EMAIL_USE_TLS = _config.mail.scheme == "smtp+tls"
    EMAIL_USE_SSL = _config.mail.scheme == "smtp+ssl"
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = _config.mail.sender

# Security

PUBLIC_URL = _config.public_url
TRUSTED_PROXIES = _config.trusted_proxies
# A home network reaches the site by names and addresses that cannot be known here.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS = [split_domain_port(PUBLIC_URL.partition("://")[2])[0]]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    # HSTS for subdomains, and preloading, would bind the host's other sites as well.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "level": "WARNING"}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django's own handlers are silent unless DEBUG is on.
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are every 404 that a crawler finds.
        "django.request": {"level": "ERROR"},
        # Its warnings are every mistyped password. The admin lists them.
        "axes": {"level": "ERROR"},
    },
}
