"""Signing up, logging in, and a player's own account."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tables.engine import VEGAS
from tables.guests import admit
from tables.live.services.handover import give_up_seat
from tables.models import Mail, Player
from tables.play.services.seats import AlreadySeated, seat_of, sit_down
from tables.web.guards import PlayerRequest, player_of, player_required
from tables.web.limits import (
    GUESTS,
    PASSWORD_CHECKS,
    PASSWORD_RESETS,
    SIGN_UPS,
    over_limit,
    rate_limited,
)
from tables.web.responses import posted, refuse
from tables.web.stale import logs_in

from .forms import (
    NAME_TAKEN,
    ChangePasswordForm,
    DeleteAccountForm,
    LoginForm,
    PreferencesForm,
    ResetPasswordForm,
    SignUpForm,
)
from .services import credentials, deletion, merging

DELETED = "Your account is deleted. Its hands are being removed now."
RESET_ASKED = (
    "If an account has that address, we will try to mail it a link to reset its password. If none "
    "comes, look in your spam folder, or ask whoever runs the site to set a new password."
)

GUEST_SESSION = "You began this session as a guest, so it stays unranked. Your next one counts."


def _next_page(request: HttpRequest, default: str) -> str:
    url = request.POST.get("next") or request.GET.get("next", "")
    safe = url.startswith("/") and url_has_allowed_host_and_scheme(url, None)
    return url if safe else reverse(default)


def _already_in(request: PlayerRequest) -> HttpResponse:
    if request.user.is_guest:
        messages.info(request, "You began as a guest in another tab. Please fill this in again.")
        return redirect(request.get_full_path())
    messages.info(request, f"You are already logged in as {request.user.username}.")
    return redirect(_next_page(request, "home"))


@logs_in(_already_in)
@sensitive_post_parameters()
@rate_limited(SIGN_UPS, only="POST")
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = player_of(request)
    if guest and not guest.is_guest:
        return redirect("home")
    form = SignUpForm(posted(request))
    if form.is_valid():
        name, password = form.cleaned_data["username"], form.cleaned_data["password"]
        try:
            player = credentials.sign_up(name, password, guest)
        except credentials.NameTaken:
            form.add_error("username", NAME_TAKEN)
        else:
            login(request, player)
            if (seat := seat_of(player)) and seat.session.began_as_guest:
                messages.info(request, GUEST_SESSION)
            return redirect(_next_page(request, "home"))
    return render(request, "accounts/signup.html", {"form": form})


@logs_in(lambda request: redirect(_next_page(request, "table")))
@rate_limited(GUESTS, only="POST")
def play_as_guest(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # The front page has the button.
        return redirect("home")
    player, page = admit(request), _next_page(request, "table")
    if page == reverse("table"):
        with suppress(AlreadySeated):
            sit_down(player, VEGAS)
    return redirect(page)


class LoginView(auth_views.LoginView):
    form_class = LoginForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(mail_enabled=settings.MAIL_ENABLED, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        before, player = player_of(self.request), form.get_user()
        if before and before.is_guest and before != player:
            _bring_guest_along(self.request, before, player)
        elif before and before != player:
            give_up_seat(before)
        if "unsent" in self.request.GET:
            messages.warning(self.request, "What you pressed before logging in was not done.")
        return super().form_valid(form)


def _bring_guest_along(request: HttpRequest, guest: Player, player: Player) -> None:
    has_played = guest.rounds.exists()
    if merging.merge_guest(guest, player):
        messages.info(request, "You had a table open already, so the guest’s was cashed out.")
    if has_played:
        messages.success(request, "What you played as a guest is now in your history, unranked.")


log_in = logs_in(_already_in)(LoginView.as_view())


@never_cache
def log_out(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        if player := player_of(request):
            give_up_seat(player)
        return auth_views.LogoutView.as_view()(request)
    if request.user.is_anonymous:
        return redirect("home")
    return render(request, "accounts/logout.html")


@sensitive_post_parameters()
@player_required
def account(request: PlayerRequest) -> HttpResponse:
    if request.POST.get("password") and (refused := over_limit(request, PASSWORD_CHECKS)):
        return refused
    player, old_address = request.user, request.user.email
    form = PreferencesForm(posted(request), instance=player)
    if form.is_valid():
        credentials.save_preferences(player, form.changes)
        messages.success(request, "Saved.")
        moved = "email" in form.changes and old_address not in ("", player.email)
        if moved and settings.MAIL_ENABLED:
            _post_mail(request, Mail.Kind.NEW_ADDRESS, old_address, player)
            messages.info(request, f"We will try to send a notice to {old_address}.")
        return redirect("account")
    if not settings.MAIL_ENABLED:
        form.fields["email"].help_text = "Optional, for a password reset once this site sends mail."
    return render(request, "accounts/account.html", {"form": form})


@sensitive_post_parameters()
@player_required
@rate_limited(PASSWORD_CHECKS, only="POST")
def change_password(request: PlayerRequest) -> HttpResponse:
    if request.user.is_guest:
        return redirect("signup")
    form = ChangePasswordForm(request.user, posted(request))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    return render(request, "accounts/change_password.html", {"form": form})


@sensitive_post_parameters()
@player_required
@rate_limited(PASSWORD_CHECKS, only="POST")
def delete_account(request: PlayerRequest) -> HttpResponse:
    form = DeleteAccountForm(request.user, posted(request))
    with suppress(deletion.LastSuperuser):
        if form.is_valid():
            deletion.begin_deletion(request.user)
            logout(request)
            messages.success(request, DELETED)
            return redirect("home")
    if deletion.is_last_superuser(request.user):
        return render(request, "accounts/last_superuser.html")
    return render(request, "accounts/delete.html", {"form": form})


@rate_limited(PASSWORD_RESETS, only="POST")
def request_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        message = "This site does not send mail. Ask whoever runs it to reset your password."
        return refuse(request, 404, "No password reset", message)
    form = PasswordResetForm(posted(request))
    if form.is_valid():
        _post_mail(request, Mail.Kind.RESET, form.cleaned_data["email"].lower())
        messages.success(request, RESET_ASKED)
        return redirect("login")
    return render(request, "accounts/request_reset.html", {"form": form})


def _post_mail(request: HttpRequest, kind: str, address: str, player: Player | None = None) -> None:
    """Asking again, while the first is still waiting, adds none."""
    mail = {"kind": kind, "address": address, "player": player}
    if not Mail.objects.filter(**mail).update(asked_at=timezone.now()):
        Mail.objects.create(**mail, origin=request.build_absolute_uri("/").removesuffix("/"))


class ResetView(SuccessMessageMixin, auth_views.PasswordResetConfirmView):
    form_class = ResetPasswordForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("login")
    success_message = "Your password is changed. Log in with the new one."
