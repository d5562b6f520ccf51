"""ChessNet's proof of the join code, which both released ends compute in the same way."""

import pytest

from remake.play.net.guest import Guest
from remake.play.net.peer import Identity
from remake.play.net.proofs import Secret
from tests.homes import Home
from tests.play.memory import MemoryNetwork


@pytest.mark.parametrize(
    ("role", "proof"),
    [
        ("guest", "232ecde6655ad428f45da9d7b3617283e5801d94ad2a665371faed87966b5aa5"),
        ("host", "4dab06804cad7ef408d1455392112d452de96a79cb95ec695b9af7e3a564c825"),
    ],
)
def test_the_proofs_are_those_that_openssl_gives_for_the_manuals_recipe(role, proof):
    assert Secret("plum-jam").proof(role, "00ff", "ab") == proof


def test_a_false_host_that_echoes_the_guests_proof_is_caught():
    network = MemoryNetwork()
    guest = Guest(Home(), Identity("Gus"), network, "PLUM-JAM")
    guest.poll()
    false_host, _ = network.accept()
    false_host.send({"type": "hello", "protocol": 1, "challenge": "00ff"})
    guest.poll()
    false_host.send({"type": "welcome", "proof": false_host.receive()["proof"], "name": "Echo"})
    guest.poll()
    assert guest.failure == "That host does not know the join code."
