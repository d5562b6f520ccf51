"""One moment of a game, in texts."""

from dataclasses import dataclass

from engine.game import GameState


@dataclass(frozen=True, kw_only=True)
class Step:
    """A game after `n` actions. `sight` is None for Knight Exchange."""

    n: int
    action: str | None
    position: str
    legal: list[str]
    sight: dict[str, str] | None


def step_of(n: int, action: str | None, game: GameState) -> Step:
    return Step(n=n, action=action, position=game.position(), legal=game.legal(), sight=game.sights())
