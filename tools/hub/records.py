"""What a hub keeps of a table."""

import secrets
from hashlib import sha256
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel

from formats.files.links import ID_DIGITS
from formats.files.replay import Clock, Ending, Player
from formats.wire.hub import Arriving

Stage = Literal["unjoined", "playing", "ended"]


def hash_of(secret: str) -> str:
    """A secret is long and random, so it needs no salt and no slow hash."""
    return sha256(secret.lower().encode()).hexdigest()


def new_id() -> str:
    return secrets.token_hex(ID_DIGITS // 2)


def new_seed() -> int:
    return secrets.randbits(48)


class Occupant(BaseModel, frozen=True):
    """Whoever holds a seat."""

    secret_hash: str
    name: str
    bot: str | None
    seed: int

    @classmethod
    def of(cls, arriving: Arriving) -> Self:
        return cls(
            secret_hash=hash_of(arriving.secret), name=arriving.name, bot=arriving.bot, seed=new_seed()
        )

    def as_player(self) -> Player:
        return Player(name=self.name, bot=self.bot, seed=self.seed if self.bot else None)


class Record(BaseModel, frozen=True):
    """All of a table but its actions. The database holds it as JSON, so a change needs a new schema."""

    id: str
    address: str  # whose allowance of tables it counts against, until it ends
    opener: str | None  # the hash of the secret that opened it; a rematch has none
    stage: Stage
    since: float  # when it reached that stage, in Unix time
    setup: str
    rules: int
    clock: Clock | None
    seats: tuple[Occupant | None, Occupant | None]
    created: str | None = None
    draw_offer: int | None = None  # the side whose offer stands
    ending: Ending | None = None
    wants_rematch: tuple[int, ...] = ()  # sides
    rematch: str | None = None  # its table

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def side_of(self, secret: str) -> int | None:
        hashed = hash_of(secret)
        return next((side for side, who in enumerate(self.seats) if who and who.secret_hash == hashed), None)


class Step(NamedTuple):
    """An action that was played."""

    action: str
    at: float  # in Unix time
    taken_ms: int
    white_ms: int  # left on each clock afterwards, or 0 in a game with none
    black_ms: int
