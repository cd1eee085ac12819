from django_tasks import task

from tables.models import Simulation
from tables.tasks import owed

from .services.simulations import delete_surplus_simulations, take_step


@owed(lambda: Simulation.objects.owed().values_list("key", flat=True))
@task(queue_name="simulations")
def simulate_game(key: str) -> None:
    """Each step goes to the game with the fewest rounds, so a new one waits for no other to end."""
    while key in (waiting := Simulation.objects.owed().in_bulk()):
        take_step(min(waiting.values(), key=lambda it: (it.rounds, it.wanted_at)))
    delete_surplus_simulations()
