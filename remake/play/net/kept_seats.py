"""The seats that this device holds at hubs. Each file has a secret, and goes when its replay has come."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256

from formats import jsontext, models
from formats.errors import ReplayError
from formats.wire.hub import KeptSeat
from remake.play.home import Home
from remake.play.storage.base import TABLES

SUFFIX = ".seat"


def _name(table: str, secret: str) -> str:
    """One device may hold both seats, as when its user plays a bot."""
    return f"{TABLES}/{table}-{sha256(secret.encode()).hexdigest()[:8]}{SUFFIX}"


def parse(data: bytes) -> KeptSeat:
    return models.validate(KeptSeat, jsontext.parse(jsontext.decode(data)))


def keep(home: Home, seat: KeptSeat) -> None:
    """Raise OSError if it cannot be written."""
    home.storage.write(
        _name(seat.table, seat.secret), jsontext.encode(seat.model_dump()), replace=True, private=True
    )


def forget(home: Home, table: str, secret: str) -> None:
    with suppress(OSError):
        home.storage.remove(_name(table, secret))


def seats(home: Home) -> Iterator[KeptSeat]:
    """Yield them, the latest first."""
    for name, _ in home.storage.listing(TABLES):
        if name.endswith(SUFFIX):
            try:
                yield parse(home.storage.read(name))
            except (OSError, ReplayError) as error:
                home.give_up_on(name, error)


def seat_at(home: Home, hub: str, table: str, bot: str | None = None) -> KeptSeat | None:
    """A secret is only ever sent to the hub that it was made for."""
    held = (seat for seat in seats(home) if (seat.hub, seat.bot) == (hub, bot))
    return next((seat for seat in held if table in (seat.table, seat.first_table)), None)
