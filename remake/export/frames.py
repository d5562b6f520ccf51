"""Any moment of a replay as a picture, with no display. The browser runs this too, so it needs no Pillow."""

from engine.game import GameState
from formats.files.links import ALL
from formats.files.replay import Replay
from remake.app.app import viewer_for
from remake.shared.guide import Guide
from remake.shell import canvas


class Frames:
    """A viewer with no controls, and a canvas for it."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._viewer = viewer_for(replay, None)
        self._canvas = canvas.new_canvas()
        self.viewpoints = self._viewer.VIEWPOINTS
        self.palette = b"".join(colour.to_bytes(3) for colour in self._viewer.palette)

    def at(self, n: int, viewpoint: str) -> bytes:
        """Return a colour number for each pixel of the screen, row by row."""
        self._viewer.playback.seek(n)
        self._viewer.viewpoint = viewpoint if viewpoint in self.viewpoints else ALL
        self._viewer.draw(self._canvas)
        return canvas.pixels(self._canvas)

    def guide(self) -> Guide:
        return self._viewer.guide()

    def end(self) -> GameState:
        game: GameState = self._viewer.playback.after(len(self.replay.actions))
        return game
