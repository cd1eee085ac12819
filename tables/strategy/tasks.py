from django_tasks import task

from tables.tasks import owed

from .books import books_in_use
from .calculations import ANSWERED, OWED, VISITORS_ANSWERS, answer_now, delete_unused_answers


@owed(lambda: OWED.order_by("asked_at").values_list("key", flat=True))
@task(queue_name="charts")
def calculate(key: str) -> None:
    if question := OWED.filter(key=key).first():
        answer_now(question)
    if ANSWERED.count() > VISITORS_ANSWERS:
        delete_unused_answers(books_in_use(), keep=VISITORS_ANSWERS)
