"""The kit for bot writers: players, games between them, and drawn positions."""

from hashlib import sha256

import brainware


def test_the_actions_never_change_their_numbers():
    digest = sha256(" ".join(brainware.ACTIONS).encode()).hexdigest()
    assert digest == "c68b561ab2cedd3fd94ddd213b7fbd59e3fc10b63f79c1df166b4819a23062c1"
