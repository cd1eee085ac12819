from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session as Login
from django.core.management import BaseCommand, CommandError
from django.db.models import Exists, OuterRef
from django.utils import timezone

from tables.models import Player, Round

MOST_DAYS = 36500


class Command(BaseCommand):
    help = "Delete expired logins, and idle guests with their history. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            # By then the guest's login has expired, and nobody can return to the account.
            default=timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
            help="how long a guest may go without playing a round (%(default)s)",
        )

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS:,}.")
        now = timezone.now()
        cutoff = now - timedelta(days=days)
        recent_rounds = Round.objects.filter(player=OuterRef("pk"), dealt_at__gte=cutoff)
        idle = Player.objects.filter(~Exists(recent_rounds), is_guest=True, date_joined__lt=cutoff)

        guests = 0
        # One at a time, so that no move waits long, and a guest who has just come back is spared.
        for pk in list(idle.values_list("pk", flat=True)):
            deleted, _ = idle.filter(pk=pk).delete()
            guests += bool(deleted)
        logins, _ = Login.objects.filter(expire_date__lt=now).delete()
        self.stdout.write(f"Idle guests deleted: {guests:,}. Expired logins deleted: {logins:,}.")
