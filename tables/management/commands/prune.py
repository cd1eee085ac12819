from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session as Login
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from tables.accounts.services.deletion import delete_account
from tables.live.tasks import delete_forgotten_tables
from tables.matches.services.cards import delete_unused_orders
from tables.matches.services.closing import delete_match
from tables.models import Match, Player
from tables.planner.services.simulations import delete_unused_simulations
from tables.strategy.books import delete_unused_books
from tables.tasks.pacing import with_rests

MOST_DAYS = 36500
UNPLAYED_MATCHES_KEPT = timedelta(days=30)


class Command(BaseCommand):
    help = (
        "Delete expired logins, idle guests with their history, and old matches that nobody "
        "played. The site can keep running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            # By then the guest's login has expired, and nobody can return to the account.
            default=timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
            help="how long a guest may stay away (%(default)s)",
        )

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS:,}.")
        now = timezone.now()
        cutoff = now - timedelta(days=days + 1)  # a visit is noted only once a day
        idle = Player.objects.filter(is_guest=True, date_joined__lt=cutoff)
        idle = idle.exclude(last_login__gte=cutoff)
        # A club's tables would lose their name.
        idle = idle.exclude(results__match__club__isnull=False)
        idle = idle.exclude(memberships__scores__isnull=False)

        guests = 0
        for pk in with_rests(idle.values_list("pk", flat=True)):
            # Read again, so that a guest who has just come back is spared.
            for guest in idle.filter(pk=pk):
                delete_account(guest)
                guests += 1
        delete_forgotten_tables()
        matches = list(Match.objects.unplayed_since(now - UNPLAYED_MATCHES_KEPT))
        for match in with_rests(matches):
            delete_match(match)
        delete_unused_books()
        delete_unused_simulations()
        delete_unused_orders()
        logins, _ = Login.objects.filter(expire_date__lt=now).delete()
        self.stdout.write(f"Idle guests deleted: {guests:,}. Expired logins deleted: {logins:,}.")
        if matches:
            self.stdout.write(f"Unplayed matches deleted: {len(matches):,}.")
