"""The WSGI application, loaded in full so that no player's request waits for it."""

import gc
import os
import sys

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from tables.coach.odds import warm_up
from tables.web import downtime

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
application = get_wsgi_application()

reverse("admin:index")  # Imports every view.
warm_up()
# A move gives up the GIL at every query. Beside a busy thread, such as an export, it would wait
# the default 5 ms each time to get it back.
sys.setswitchinterval(0.0005)
# What is loaded by now lives for ever, so no collection needs to walk it.
gc.freeze()
downtime.note()  # The site may have been down until now.
