import pytest

from formats import api
from tests.samples import PERFECT


def test_the_public_names():
    assert api.__all__ == ["Replay", "ReplayError", "Step", "load", "record", "steps", "verify", "write"]


def test_record_write_load_and_step(tmp_path):
    path = tmp_path / "a.replay.json"
    api.write(
        api.record("knight-exchange", "classic", PERFECT.lower(), players=["Ada"], title="Sixteen"), path
    )
    replay = api.load(path)
    steps = list(api.steps(replay))
    assert (replay.title, len(steps), steps[1].action, steps[-1].legal) == ("Sixteen", 17, "HJ", [])
    with pytest.raises(FileExistsError):
        api.write(replay, path)


def test_errors_name_the_action():
    with pytest.raises(api.ReplayError) as caught:
        api.record("dungeon-chess", "empty", ["S@d1", "S@d1"])
    assert caught.value.action == 2
    with pytest.raises(api.ReplayError, match="digest"):
        api.verify(api.record("dungeon-chess", "empty", []).model_copy(update={"digest": "0" * 64}))
