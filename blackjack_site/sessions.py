"""Django's logins in the database, read with less work: every request begins with this."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone


# The class keeps Django's name, which is part of each stored login's signature.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        # Composing this query would take the ORM longer than the database takes to answer it.
        query = "SELECT * FROM django_session WHERE session_key = %s"
        for login in Session.objects.raw(query, [self.session_key]):
            if login.expire_date > timezone.now():
                return self.decode(login.session_data)
        return super().load()
