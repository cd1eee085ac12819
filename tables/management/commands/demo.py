from argparse import ArgumentParser
from contextlib import suppress
from itertools import product
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from tqdm import tqdm

from tables.accounts.services.credentials import NameTaken
from tables.accounts.services.deletion import delete_account
from tables.coach.house import HOUSE_PLAYERS
from tables.engine import TABLES, IllegalMove, Table
from tables.management.bots import STYLES, Bot, all_bots
from tables.matches.services.making import todays_match
from tables.models.rating import PROVISIONAL_MATCHES
from tables.play.services.seats import AlreadySeated, Stale

MOST = {"each": 100, "rounds": 100_000, "matches": 1000}


class Command(BaseCommand):
    help = "Have bots play real rounds, to fill the leaderboards, today's match and the admin."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--each",
            type=int,
            default=2,
            help=f"bots of each style: {', '.join(STYLES)} (%(default)s)",
        )
        parser.add_argument(
            "--rounds",
            type=int,
            default=100,
            help="rounds for each bot at each table (%(default)s)",
        )
        parser.add_argument(
            "--matches",
            type=int,
            default=PROVISIONAL_MATCHES,
            help="quick matches for each bot and rating (%(default)s, enough for the boards)",
        )
        parser.add_argument(
            "--table",
            action="append",
            type=str.lower,
            choices=TABLES,
            help="play only here; may be repeated (every named table)",
        )
        parser.add_argument(
            "--remove", action="store_true", help="delete the bots and all that they played"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        for name, most in MOST.items():
            if not 1 <= options[name] <= most:
                raise CommandError(f"--{name} must be from 1 to {most:,}.")
        call_command("migrate", verbosity=0)
        self.quiet = not options["verbosity"]
        if options["remove"]:
            return self.remove()
        tables = [TABLES[slug] for slug in dict.fromkeys(options["table"] or TABLES)]
        try:
            self.play(options["each"], tables, options["rounds"], options["matches"])
        except NameTaken as name:
            raise CommandError(f"{name} has a password, so it is a person's account.") from None
        except (AlreadySeated, Stale):
            raise CommandError("Another demo is using the same bots.") from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. The rounds played so far are kept.") from None

    def play(self, each: int, tables: list[Table], rounds: int, matches: int) -> None:
        rng = Random()
        bots = [
            Bot.get_or_create(style, n, rng) for n, style in product(range(1, each + 1), STYLES)
        ]
        total = len(bots) * len(tables) * rounds
        with tqdm(total=total, unit=" rounds", disable=self.quiet) as progress:
            for table, bot in product(tables, bots):
                progress.set_description(table.name, refresh=False)
                for _ in bot.visit(table, rounds):
                    progress.update()
        quick_matches = list(product(bots, HOUSE_PLAYERS)) * matches
        for bot, format in tqdm(quick_matches, unit=" matches", disable=self.quiet):
            bot.play_quick_match(format)
        for bot in bots:
            with suppress(IllegalMove):  # it closed at midnight, a moment ago
                bot.play_match(todays_match())
        self.stdout.write(
            f"{len(bots)} bots played {total:,} rounds. They played rated matches too. "
            "See /leaderboard/, /matches/today/ and /admin/. demo --remove deletes them."
        )

    def remove(self) -> None:
        bots = all_bots()
        for bot in tqdm(bots, unit=" bots", disable=self.quiet or not bots):
            delete_account(bot)
        self.stdout.write(f"Bots deleted: {len(bots)}.")
