"""Your mistakes: each comes back, with the same unseen cards, until it is learned."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from tables.coach import Decision
from tables.drills.question_makers import hand_question
from tables.drills.services import answering, relearning
from tables.models import Drill, Mistake
from tables.web.guards import PlayerRequest
from tables.web.responses import refuse

from .hands import HandDrill

UPCOMING_LISTED = 10


class MistakesDrill(HandDrill):
    def ask(self, request: PlayerRequest, drill: Drill) -> HttpResponse | None:
        own = request.user.mistakes
        if asked := request.GET.get("mistake"):
            if not (asked.isdecimal() and own.filter(pk=asked).exists()):
                message = "You have no mistake with that number."
                return refuse(request, 404, "No such drill", message)
            mistake = own.revealed().filter(pk=asked).first()
        else:
            mistake = Mistake.objects.queue_of(request.user).due().first()
        if mistake is None:
            return _nothing_due(request, held_back=bool(asked))
        options = {"mistake": mistake.pk}
        if not drill.awaits(options):
            decision = mistake.to_decision()
            question = hand_question(decision.position, decision.values, self.rng)
            answering.ask(
                drill, options, question, mistake.table, mistake.book_id, mistake.saved_name
            )
        return None

    def follow_up(self, drill: Drill, decision: Decision) -> None:
        relearning.reschedule(drill, decision, error_wait=relearning.WAITS[0])

    def context(self, drill: Drill, refused: QueryDict | None) -> dict[str, Any]:
        return super().context(drill, refused) | {
            "mistake": relearning.repeats_of(drill).last(),
            "due": Mistake.objects.queue_of(drill.player).due().count(),
        }


def _nothing_due(request: PlayerRequest, held_back: bool) -> HttpResponse:
    upcoming = Mistake.objects.queue_of(request.user).select_related("book")
    context = {
        "held_back": held_back,
        "waiting": Mistake.objects.held_back_from(request.user).count(),
        "upcoming": upcoming[:UPCOMING_LISTED],
    }
    return render(request, "drills/nothing_due.html", context)
