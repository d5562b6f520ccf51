"""Join codes and addresses, and proving that one knows a code without sending it."""

import hmac
import re
import secrets
import socket
from contextlib import suppress
from hashlib import pbkdf2_hmac

DEFAULT_PORT = 1991
LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_LONGEST_CODE = 100
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # none that looks like another
# Slows the guessing of a code from an overheard greeting, and still fits in a frame or two.
_ROUNDS = 50_000


def new_code() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


def bare_code(code: str) -> str:
    """Letter case, spaces and hyphens do not count."""
    return re.sub(r"[\s-]", "", code).upper()


def parse_code(text: str) -> str:
    if not bare_code(text) or len(text) > _LONGEST_CODE or not text.isprintable():
        raise ValueError(f"a join code has 1 to {_LONGEST_CODE} characters")
    return text.strip()


def new_challenge() -> str:
    return secrets.token_hex(16)


class Secret:
    def __init__(self, code: str) -> None:
        self._key = pbkdf2_hmac(
            "sha256", bare_code(code).encode(errors="replace"), b"brainware-chessnet", _ROUNDS
        )

    def proof(self, role: str, host_challenge: str, guest_challenge: str) -> str:
        return hmac.new(
            self._key, f"{role} {host_challenge} {guest_challenge}".encode(), "sha256"
        ).hexdigest()

    def accepts(self, proof: str, role: str, host_challenge: str, guest_challenge: str) -> bool:
        return hmac.compare_digest(proof.encode(), self.proof(role, host_challenge, guest_challenge).encode())


def parse_port(text: str, lowest: int = 1) -> int:
    if not re.fullmatch("[0-9]{1,5}", text.strip()) or not lowest <= int(text) <= 65535:
        raise ValueError(f"a port is a number from {lowest} to 65535")
    return int(text)


def parse_address(text: str) -> tuple[str, int]:
    """Read HOST, HOST:PORT, an IPv6 address, or one in brackets with a port."""
    text = text.strip()
    found = re.fullmatch(r"\[([^\s\]]+)\](?::(.*))?", text) or re.fullmatch(r"([^\s:\[]+)(?::([^:]*))?", text)
    if found:
        return found[1], DEFAULT_PORT if found[2] is None else parse_port(found[2])
    if re.fullmatch(r"[0-9A-Fa-f.]*(:[0-9A-Fa-f.]*){2,}(%\w+)?", text):
        return text, DEFAULT_PORT
    raise ValueError("write the address as HOST or HOST:PORT")


def address_text(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def lan_address() -> str:
    """Return this machine's address on its network, or failing that its name."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # connecting a datagram socket picks a route, and sends nothing
        return str(probe.getsockname()[0])
    return socket.gethostname()
