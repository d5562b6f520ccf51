"""Proving that one knows a join code without sending it."""

import hashlib
import hmac
import secrets

from formats.wire.codes import bare_code

# Slows the guessing of a code from an overheard greeting, and still fits in a frame or two.
_ROUNDS = 50_000


def new_nonce() -> str:
    return secrets.token_hex(16)


class Secret:
    """The key that a join code gives, and the proofs that it makes."""

    def __init__(self, code: str) -> None:
        self._key = hashlib.pbkdf2_hmac(
            "sha256", bare_code(code).encode(errors="replace"), b"brainware-chessnet", _ROUNDS
        )

    def proof(self, role: str, host_nonce: str, guest_nonce: str) -> str:
        return hmac.new(self._key, f"{role} {host_nonce} {guest_nonce}".encode(), "sha256").hexdigest()

    def accepts(self, proof: str, role: str, host_nonce: str, guest_nonce: str) -> bool:
        return hmac.compare_digest(proof.encode(), self.proof(role, host_nonce, guest_nonce).encode())
