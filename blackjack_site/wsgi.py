"""The WSGI application, loaded in full so that no player's request waits for it."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from tables.coach.odds import warm_up
from tables.web import downtime

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
application = get_wsgi_application()

reverse("admin:index")  # Imports every view.
warm_up()
# What is loaded by now lives for ever, so no collection needs to walk it.
gc.freeze()
gc.set_threshold(20_000)  # By default, every request would be collected while it is still in use.
downtime.note()  # The site may have been down until now.
