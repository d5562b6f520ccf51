import pytest

from tests.hub.running import RunningHub


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    """One hub with the default limits, for the tests that leave it running."""
    with RunningHub(tmp_path_factory.mktemp("hub") / "data") as running:
        yield running
