"""Each entry's result, the place that it takes, and what becomes of it when its player goes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, Sum
from django.utils import timezone

from tables.boards.services import leave_ratings_behind, post_result
from tables.coach.house import round_score
from tables.engine.match_deals import MatchFormat
from tables.models import Entry, Match, Player, Result, Session
from tables.models.result import SCORE_PLACES, in_places
from tables.tasks.pacing import update_in_batches

from . import house, news


def store_result(entry: Entry) -> None:
    """Call it in the transaction that ends the entry's session. A removed entry gets none."""
    unrecorded = Session.objects.filter(entry__removed=False, entry__result=None)
    # With the entry as it is now: the caller's may be kept from before its player was renamed.
    if (session := unrecorded.select_related("entry").filter(pk=entry.session_id).first()) is None:
        return
    house.play_for_the_house(entry.match)  # unless its task has, as it nearly always will have
    time = Sum(F("settled_at") - F("dealt_at"), default=timedelta(0))
    result = Result.objects.create(
        match=entry.match,
        entry=session.entry,
        player_id=session.player_id,
        name=session.entry.name,
        played=session.rounds_played,
        score=score_of(entry.match, session),
        graded=session.graded,
        errors=session.errors,
        chips=session.net,
        seconds=session.rounds.aggregate(time=time)["time"].total_seconds(),
        finished_at=session.ended_at or timezone.now(),
    )
    news.announce_entrant(entry.match)
    post_result(result)
    if entry.match.is_quick:
        _finish_quick_match(entry.match)


def _finish_quick_match(match: Match) -> None:
    """Nobody else can play its cards, so it closes with its one entry and needs no task."""
    match.closes_at = min(filter(None, (match.closes_at, timezone.now())))
    Match.objects.filter(pk=match.pk).update(closes_at=match.closes_at, is_finished=True)
    store_places(match)


def score_of(match: Match, session: Session) -> float | None:
    """None for an entry that played no round."""
    if not session.rounds_played:
        return None
    if not match.is_counting:
        return round(session.skill, SCORE_PLACES)
    edges = match.seeds.order_by("number").values_list("edge", flat=True)
    played = session.rounds.settled().order_by("number").values_list("bet", "skill")
    scores = (
        round_score(MatchFormat.COUNTING, bet, edge or 0, skill)
        for (bet, skill), edge in zip(played, edges, strict=False)
    )
    return round(sum(scores), SCORE_PLACES)


def store_places(match: Match) -> None:
    """Once every entry of a closed match has ended. They count from when `placed_at` is set."""
    if match.placed_at:
        return
    contending = Result.objects.contending(match).order_by("pk")
    places = {result.pk: place for place, result in in_places(match, contending)}
    stored = match.results.values_list("pk", "place")
    moved = [Result(pk=pk, place=places.get(pk)) for pk, was in stored if was != places.get(pk)]
    update_in_batches(Result.objects.all(), moved, "place")
    with transaction.atomic():
        match.placed_at = timezone.now()
        Match.objects.filter(pk=match.pk, placed_at=None).update(placed_at=match.placed_at)
        news.announce(match)


def forget_player(player: Player) -> None:
    """Their lines stay, without a name. It can run twice.

    Call it once their sessions have ended, and before they lose any round.
    """
    _take_name_off_matches(player)
    entries = player.entries.select_related("match").order_by("match")
    for entry in entries.filter(result=None, session__rounds_played__gt=0):
        with transaction.atomic():
            store_result(entry)
    results = Result.objects.filter(entry__player=player)
    # Whom staff kept out of today's match would otherwise come back into it.
    hidden = results.filter(match__day__isnull=False, player__hidden_by_staff=True)
    hidden.filter(Q(match__placed_at=None) | Q(place=None)).delete()
    results.update(name="", player=None)
    entries.update(removed=True, name="", folded_name="")
    for entry in entries.filter(match__is_finished=False):
        news.announce(entry.match)


def move_entries(guest: Player, player: Player) -> None:
    """Call it in the transaction that gives the guest's sessions to the player.

    Where both entered a match, the account's entry counts. The guest's is withdrawn, though a
    result that it already has stays in the standings.
    """
    second = guest.entries.filter(match__in=player.entries.values("match"))
    for entry in second.select_related("match").order_by("match"):
        news.announce(entry.match)
    Result.objects.filter(entry__in=second).update(player=None)
    second.update(removed=True)
    leave_ratings_behind(guest)
    guest.entries.under_way().update(unrated=True)
    guest.results.update(player=player)
    guest.entries.update(player=player)


def _take_name_off_matches(player: Player) -> None:
    """A guest's challenge has no organiser, so it is found by the guest's entry."""
    names = {player.username, *player.entries.values_list("name", flat=True)}
    entered = Q(organiser=None, day=None, pk__in=player.entries.values("match"))
    ids = list(Match.objects.filter(Q(organiser=player) | entered).values_list("pk", flat=True))
    while ids:
        # Locked, so that a Rematch is either seen here or made from the new name.
        with transaction.atomic():
            for match in Match.objects.select_for_update(no_key=True).filter(pk=ids.pop()):
                was = match.name
                for name in names:
                    match.name = match.name_without(name)
                ids += [match.rematch_id] if match.rematch_id and match.name != was else []
                if match.organiser_id == player.pk:
                    match.organiser = None
                match.save(update_fields=["name", "organiser"])
                if match.is_waiting:  # Its pages look again, which starts one with no organiser.
                    news.announce(match)
