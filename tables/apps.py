from django.apps import AppConfig
from django.db.backends.signals import connection_created
from threadpoolctl import threadpool_limits

from blackjack_site import sqlite


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        # The coach's matrices are small, and on a busy machine NumPy's threads wait for each other.
        threadpool_limits(1)
        connection_created.connect(sqlite.prepare_connection)
