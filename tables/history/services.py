"""Links that let anybody see one settled round."""

import secrets

from tables.models import Round


def share(round: Round) -> None:
    """A round that is already shared keeps its link."""
    unshared = Round.objects.settled().filter(pk=round.pk, share_token="")
    unshared.update(share_token=secrets.token_urlsafe(16))


def withdraw(round: Round) -> None:
    """The link is dead for good: sharing again makes another."""
    Round.objects.filter(pk=round.pk).update(share_token="")
