from django_tasks import task

from tables.models import Mail, Player
from tables.tasks import owed

from .services import deletion, mail


@owed(lambda: Mail.objects.order_by("pk").values_list("pk", flat=True))
@task(queue_name="mail")
def send_mail(pk: int) -> None:
    for row in Mail.objects.filter(pk=pk):
        mail.send(row)


@owed(lambda: Player.objects.filter(is_deleted=True).values_list("pk", flat=True))
@task(queue_name="bulk")
def finish_deletion(pk: int) -> None:
    for player in Player.objects.filter(pk=pk, is_deleted=True):
        deletion.finish_deletion(player)
