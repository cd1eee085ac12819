"""The shuffle that anyone can check. docs/fairness.md explains it."""

import hashlib
import hmac
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from .errors import BadSeed

MAX_CLIENT_SEED = 64

Item = TypeVar("Item", int, str)


def commitment(server_seed: str) -> str:
    """What the house publishes before it learns the client seed."""
    return hashlib.sha256(server_seed.encode()).hexdigest()


def shared_client_seed(seeds: Iterable[str]) -> str:
    """A shared shoe's client seed, from those that people sent, in seat order."""
    return hashlib.sha256("\n".join(seeds).encode()).hexdigest()


@dataclass(frozen=True)
class Seeds:
    server: str
    client: str

    def __post_init__(self) -> None:
        if not 1 <= len(self.client) <= MAX_CLIENT_SEED:
            raise BadSeed(f"Your seed must be 1 to {MAX_CLIENT_SEED} characters long.")
        if not (self.client.isascii() and self.client.isprintable()):
            raise BadSeed("Your seed may hold only ASCII letters, digits, spaces and symbols.")

    def shuffled(self, numbers: Iterable[Item], refill: int | str = 0) -> list[Item]:
        """Card numbers in the order they are dealt. A match's other sorts name themselves."""
        key = self.server.encode()
        return sorted(
            numbers,
            key=lambda number: hmac.digest(
                key, f"{self.client}:{refill}:{number}".encode(), "sha256"
            ),
        )
