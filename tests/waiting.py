"""Waiting on an event, for as long as a slow and busy machine may need."""

import time

# Seconds that any one event may take. Only a failing test waits so long, and its own limit is longer still.
PATIENCE = 120


def wait_for(what, happened, meanwhile=lambda: None, pause=0.01):
    """Return the first true result of `happened`, calling `meanwhile` between tries.

    `what` names the event, and completes the words "waited in vain for".
    """
    deadline = time.monotonic() + PATIENCE
    while not (result := happened()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {PATIENCE} s in vain for {what}")
        meanwhile()
        time.sleep(pause)
    return result
