"""The list of members, an organiser's page for each, and taking over a place."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from tables.clubs.forms import MemberNameForm
from tables.clubs.services import handover, members
from tables.guests import admit
from tables.models import Member
from tables.web.addresses import link_for_others
from tables.web.guards import PlayerRequest
from tables.web.limits import over_guest_limit
from tables.web.responses import posted
from tables.web.stale import logs_in

from .visits import Visit, club_page, members_page, organisers_page


@members_page
@require_safe
def index(request: PlayerRequest, visit: Visit, member: Member) -> HttpResponse:
    club = visit.club
    named = club.members.exclude(name="").select_related("player")
    finished = Count("scores", filter=Q(scores__points__gt=0))
    listed = list(named.annotate(nights=finished).order_by("-is_organiser", "folded_name"))
    context = {
        "visit": visit,
        "club": club,
        "present": [it for it in listed if it.is_active],
        "former": [it for it in listed if not it.is_active and visit.is_organiser],
        "heir": members.successor(club, member),
    }
    return render(request, "clubs/members.html", context)


@members_page
@require_POST
def leave(request: PlayerRequest, visit: Visit, member: Member) -> HttpResponse:
    members.leave(member)
    messages.success(request, f"You have left {visit.club.name}.")
    return redirect("clubs")


@organisers_page
def edit(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    member = _member(visit, number)
    form = MemberNameForm(posted(request), visit.club, member.player, member.name)
    form.member = member
    if form.is_valid():
        members.rename(member, form.cleaned_data["nickname"])
        return _done(request, visit, f"The nickname is now {member.name}.")
    context = {"visit": visit, "club": visit.club, "member": member, "form": form}
    if member.is_active and member.is_guest and member != visit.member:
        address = reverse("club-place", args=[visit.club.token, handover.ticket_for(member)])
        context |= {"link": link_for_others(request, address), "days": handover.TICKET_LASTS.days}
    return render(request, "clubs/member.html", context)


@organisers_page
@require_POST
def set_role(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    member, is_organiser = _member(visit, number), request.POST.get("role") == "organiser"
    members.set_organiser(member, is_organiser)
    news = "{} is now an organiser." if is_organiser else "{} is no longer an organiser."
    return _done(request, visit, news.format(member.name))


@organisers_page
@require_POST
def remove(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    if (member := _member(visit, number)) == visit.member:
        return _done(request, visit, "To go yourself, use Leave the club.")
    members.leave(member, Member.Status.REMOVED)
    return _done(request, visit, f"{member.name} is no longer in the club.")


@organisers_page
@require_POST
def let_back_in(request: PlayerRequest, visit: Visit, number: int) -> HttpResponse:
    members.let_back_in(member := _member(visit, number))
    return _done(request, visit, f"{member.name} is no longer shut out.")


@logs_in(lambda request, token, code: redirect("club-place", token, code))
@club_page
def place(request: HttpRequest, visit: Visit, code: str) -> HttpResponse:
    """Opening the link changes nothing, since chat apps open links to draw a preview."""
    member = handover.place_for(visit.club, code)
    if request.method != "POST":
        context = {"visit": visit, "club": visit.club, "member": member}
        return render(request, "clubs/place.html", context)
    if refused := over_guest_limit(request):
        return refused
    handover.hand_over(visit.club, code, admit(request, member.name))
    messages.success(request, f"Welcome back, {member.name}.")
    return redirect(visit.club)


def _member(visit: Visit, number: int) -> Member:
    return get_object_or_404(visit.club.members.exclude(name=""), number=number)


def _done(request: PlayerRequest, visit: Visit, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("club-members", visit.club.token)
