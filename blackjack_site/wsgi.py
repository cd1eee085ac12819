"""The WSGI application, loaded in full so that no player's request waits for it."""

import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from threadpoolctl import threadpool_limits

from tables.coach import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
application = get_wsgi_application()

reverse("admin:index")  # Imports every view.
# The workers already fill the cores, and the coach's matrices are small.
threadpool_limits(1)
warm_up()
