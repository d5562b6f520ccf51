"""Whether the fog of a saved game has been lifted since."""

import re
from contextlib import suppress

from formats.errors import ReplayError
from formats.files.replay import Replay
from remake.play.home import load
from remake.play.library.index import REMOVED_REPLAYS
from remake.play.storage.base import FRIENDS, REPLAYS, Storage


def _seats(game: Replay) -> list[tuple[str | None, int | None]]:
    return [(player.bot, player.seed) for player in game.players or []]


def was_revealed(storage: Storage, save: Replay) -> bool:
    """Tell whether the user has a replay that goes through a save's position.

    A new try at a challenge may repeat an old one's actions, but was begun at another time. A save with no
    actions hides nothing.
    """
    seed = next((seed for _, seed in _seats(save) if seed is not None), None)
    if seed is None or not save.actions:
        return False
    has_seed = re.compile(rb'"seed":\s*%d\b' % seed).search  # far quicker than parsing thousands of files
    for folder in (REPLAYS, REMOVED_REPLAYS, FRIENDS):
        for name, _ in storage.scan(folder):
            with suppress(OSError, ReplayError):
                if has_seed(data := storage.read(name)):
                    ended = load(name, data).replay
                    if (
                        (ended.setup, _seats(ended)) == (save.setup, _seats(save))
                        and save.created in (None, ended.created)
                        and ended.actions[: len(save.actions)] == save.actions
                    ):
                        return True
    return False
