"""The site's mail. A page only stores a `Mail`, so a slow mail server holds up nobody."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from tables.models import Mail, Player

TRIED_FOR = timedelta(hours=1)
SUBJECTS = {
    Mail.Kind.RESET: "Reset your password on {site}",
    Mail.Kind.NEW_ADDRESS: "Your email address on {site} was changed",
}

logger = logging.getLogger(__name__)


def send(mail: Mail) -> None:
    """If this raises, the row stays and the mail is tried again."""
    if mail.asked_at < timezone.now() - TRIED_FOR:
        logger.error("Gave up on mail %s, which could not be sent in time.", mail.pk)
    elif players := _players_in(mail):
        site = mail.origin.partition("://")[2]
        links = {player: mail.origin + _reset_path(player) for player in players}
        body = render_to_string(
            f"accounts/{mail.kind}.txt", {"site": site, "player": players[0], "links": links}
        )
        # As it is stored, since what was typed may only look like it.
        address = mail.address if mail.player else players[0].email
        try:
            send_mail(SUBJECTS[Mail.Kind(mail.kind)].format(site=site), body, None, [address])
        except SMTPRecipientsRefused as refusal:
            if all(code < 500 for code, _ in refusal.recipients.values()):  # "try again later"
                raise
            logger.exception("The mail server refuses the address of mail %s.", mail.pk)
    mail.delete()


def _players_in(mail: Mail) -> list[Player]:
    if mail.player:
        return [mail.player]
    return sorted(PasswordResetForm().get_users(mail.address), key=lambda it: it.folded_name)


def _reset_path(player: Player) -> str:
    """Made as the mail goes, so that no link is ever stored."""
    who = urlsafe_base64_encode(str(player.pk).encode())
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(player)])
