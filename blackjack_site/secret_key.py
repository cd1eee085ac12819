"""Making sure that the site starts with the key that signed its logins."""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session as Login
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from blackjack_site.data_folder import KEY_FILE, store_secret_key, stored_secret_key
from tables.models.site import SiteKey

LOGINS_TRIED = 20


def settle_secret_key() -> None:
    """Call it before the key is first used. The database's key comes before the data folder's."""
    if settings.SECRET_KEY_IS_GIVEN:
        SiteKey.objects.all().delete()
    elif kept := SiteKey.objects.first():
        store_secret_key(settings.DATA_DIR, kept.value)
    elif has_key_for_logins():
        SiteKey.objects.create(value=stored_secret_key(settings.DATA_DIR))
    else:
        raise ImproperlyConfigured(
            "This database has logins, and the secret key that signed them is missing. Without it "
            f"every guest loses their account. Put it in {settings.DATA_DIR / KEY_FILE}, or in "
            "BLACKJACK_SECRET_KEY. If it is lost for good, set BLACKJACK_SECRET_KEY to a new one."
        )


def has_key_for_logins() -> bool:
    """Whether the data folder's key signed any of the latest logins, or there are none."""
    latest = Login.objects.filter(expire_date__gt=timezone.now()).order_by("-expire_date")
    logins = list(latest.values_list("session_data", flat=True)[:LOGINS_TRIED])
    if not (logins and (settings.DATA_DIR / KEY_FILE).exists()):
        return not logins
    signer = signing.Signer(key=stored_secret_key(settings.DATA_DIR), salt=SessionStore().key_salt)
    return any(_is_signed(signer, login) for login in logins)


def _is_signed(signer: signing.Signer, text: str) -> bool:
    try:
        signer.unsign(text)
    except signing.BadSignature:
        return False
    return True
