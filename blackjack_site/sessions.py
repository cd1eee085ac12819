"""Django's logins in the database, read with less work: every request begins with this."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.models.reading import read_one


# The class keeps Django's name, which is part of each stored login's signature.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        login = read_one(Session, session_key=self.session_key)
        if login and login.expire_date > timezone.now():
            return self.decode(login.session_data)
        return super().load()
