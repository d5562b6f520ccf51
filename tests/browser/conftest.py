"""A browser, a server with the built site, and visitors to it."""

from contextlib import ExitStack

import pytest

from formats.files.reading import load_verified
from tests.browser import hosting
from tests.browser.visitor import Visitor, chromium


@pytest.fixture(scope="module")
def browser(built):
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(built):
    with hosting.serving(built / "site") as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Make visitors. None of them may meet a script error, or ask for anything outside the site."""
    visitors = []
    with ExitStack() as stack:

        def new_visitor(**device):
            visitors.append(Visitor(browser, server.url, **device))
            stack.callback(visitors[-1].context.close)
            return visitors[-1]

        yield new_visitor
    for visitor in visitors:
        assert visitor.requests
        assert (server.outside(visitor.requests), server.strays, visitor.errors) == ([], [], [])


@pytest.fixture
def verified(brainware):
    """Return the actions of a downloaded replay, which the desktop's command must accept."""

    def verify(path):
        ran = brainware("verify", "--bots", path)
        assert ran.status == 0, ran
        assert path.name.endswith(".replay.json")
        return list(load_verified(path).actions)

    return verify
