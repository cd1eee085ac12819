"""One round, for its owner or for anybody with its link."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from tables.felt.laying import lay_out
from tables.history import services
from tables.history.display.ledger import ledger_of
from tables.history.display.listing import table_url
from tables.history.display.steps import neighbours_of, replay_frames
from tables.models import Round
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.responses import refuse
from tables.web.visibility import is_sealed, link_opens, may_study


@player_required
def round(request: PlayerRequest, pk: int) -> HttpResponse:
    own = request.user.rounds.released().select_related("session", "shoe")
    row = get_object_or_404(own, pk=pk)
    before, after = row.session.rounds.settled().beside(row.number)
    context = _replay_context(request, row, calculator=may_study(row)) | {
        "row": row,
        "bankroll_before": row.bankroll_after - row.net,
        "may_study": may_study(row),
        "is_sealed": is_sealed(row.session),
        "previous_round": before,
        "next_round": after,
        "table_url": table_url(row.session),
    }
    if row.share_token:
        context["link"] = link_for_others(request, reverse("shared", args=[row.share_token]))
    return render(request, "history/round.html", context)


@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    # The second condition is the one on the index of tokens, which lets the database use it.
    rounds = Round.objects.select_related("session", "shoe").filter(share_token__gt="")
    row = get_object_or_404(rounds, share_token=token)
    if not link_opens(row, player_of(request)):
        message = "This round is from an open match. Finish the match, or wait until it closes."
        return refuse(request, 403, "No spoilers", message)
    # The calculator's address lists the cards of earlier rounds, which were not shared.
    return render(request, "history/shared.html", _replay_context(request, row, calculator=False))


@player_required
def share(request: PlayerRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(request.user.rounds.released(), pk=pk)
    if request.method == "POST":  # and not the way back from logging in
        services.share(row)
    return redirect(f"{row.get_absolute_url()}#share")


@player_required
def withdraw(request: PlayerRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(request.user.rounds.released(), pk=pk)
    if request.method == "POST":
        services.withdraw(row)
        messages.success(request, "The link is withdrawn. This round is private again.")
    elif row.share_token:  # back from logging in
        messages.warning(request, "The link still works. Press “Withdraw the link” to end it.")
    return redirect(row)


def _replay_context(request: HttpRequest, row: Round, *, calculator: bool) -> dict[str, Any]:
    """Only the round itself: nothing here leads to its owner or to their other rounds."""
    round, table = row.to_round(), row.session.to_table()
    frames = replay_frames(row, calculator=calculator)
    numbers = {str(number): number for number in range(1, len(frames) + 1)}
    step = numbers.get(request.GET.get("step", ""), len(frames))
    frame = frames[step - 1]
    return {
        "table_name": table.name,
        "rules": row.session.rules_in_words,
        "round": round,
        "frames": frames,
        "step": step,
        "frame": frame,
        "felt": lay_out(round, table.rules, upto=frame.upto),
        "neighbours": neighbours_of(row, frame.upto),
        "ledger": ledger_of(round, table.rules),
    }
