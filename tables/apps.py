from django.apps import AppConfig
from threadpoolctl import threadpool_limits


class TablesConfig(AppConfig):
    name = "tables"

    def ready(self) -> None:
        # The coach's matrices are small, and on a busy machine NumPy's threads wait for each other.
        threadpool_limits(1)
