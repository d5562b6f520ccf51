"""A referee's Ed25519 signature on a replay. docs/formats.md gives the signed bytes.

`cryptography` is imported only to sign or check: the browser lacks it, and plain verifying does without.
"""

import re

from engine.dungeon.geometry import SIDES
from formats import models
from formats.errors import UnmetRequirement
from formats.files.replay import Referee, Replay

_HEADING = b"brainware-referee-1\n"


class NotSigned(UnmetRequirement):
    """The requirement that was missed is a referee's signature."""


def _covered(replay: Replay, table: str) -> dict[str, str | int | None]:
    """Return all that a leaderboard shows of a game or ranks it by. The digest stands for the play."""
    values: dict[str, str | int | None] = {"table": table, "digest": replay.digest}
    for side, player in zip(SIDES, replay.players or [], strict=False):
        values |= {f"{side}.name": player.name, f"{side}.bot": player.bot, f"{side}.seed": player.seed}
    clock, conditions = replay.clock, replay.conditions
    return values | {
        "ending": replay.ending,
        "clock.seconds": clock.seconds if clock else None,
        "clock.increment": clock.increment if clock else None,
        "created": replay.created,
        "title": replay.title,
        "assisted": "true" if replay.assisted else None,
        "branched_at": replay.branched_at,
        "conditions.dungeon": conditions.dungeon if conditions else None,
        "conditions.radar": conditions.radar if conditions else None,
    }


def signed_bytes(replay: Replay, table: str) -> bytes:
    """Each value follows its length, so that no player's name can pass for further lines."""
    present = {name: value for name, value in _covered(replay, table).items() if value is not None}
    texts = {name.encode(): str(value).encode() for name, value in present.items()}
    return _HEADING + b"".join(b"%s %d %s\n" % (name, len(text), text) for name, text in texts.items())


def new_private_key() -> bytes:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.generate().private_bytes_raw()


def public_key(private: bytes) -> str:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(private).public_key().public_bytes_raw().hex()


def signed(replay: Replay, private: bytes, table: str) -> Replay:
    """Return an ended game's replay with a signature, which any change to a covered field breaks."""
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    signature = Ed25519PrivateKey.from_private_bytes(private).sign(signed_bytes(replay, table))
    referee = {"key": public_key(private), "table": table, "signature": signature.hex()}
    return replay.model_copy(update={"version": 2, "referee": models.validate(Referee, referee)})


def parse_key(pasted: str) -> str:
    """Find the public key in what was pasted: the digits, the line that a hub prints, or its JSON."""
    keys: set[str] = set(re.findall(r"\b(?:0x)?([0-9a-f]{64})\b", pasted.lower()))
    unbroken = re.sub(r"[\s:]", "", pasted.lower())  # as an email wraps it, or as openssl prints it
    if re.fullmatch("[0-9a-f]{64}", unbroken):
        return unbroken
    if len(keys) != 1:
        raise ValueError(
            "expected one public key of 64 hex digits, which a hub prints as it starts and serves at /referee"
        )
    return keys.pop()


def check(replay: Replay, key: str) -> None:
    """Raise NotSigned unless `key` signed this replay, which must have been verified."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    referee, demand = replay.referee, "the referee's signature is required"
    if referee is None:
        raise NotSigned(f"{demand}, but the game has none", ("referee",))
    if referee.key != key:
        raise NotSigned(f"{demand}, but the file names another key, {referee.key}", ("referee", "key"))
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(
            bytes.fromhex(referee.signature), signed_bytes(replay, referee.table)
        )
    except InvalidSignature:
        raise NotSigned(
            f"{demand}, but it does not match: the file was changed, or this key never signed it",
            ("referee", "signature"),
        ) from None
