"""What the games of an arena show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

_Z_95 = 1.96


def interval(scores: Sequence[float]) -> tuple[float, float]:
    """Return Wilson's 95% interval for the mean score. Halves only make it wider than it need be."""
    games = len(scores)
    mean, spread = sum(scores) / games, _Z_95**2 / games
    centre = (mean + spread / 2) / (1 + spread)
    margin = math.sqrt(spread * (mean * (1 - mean) + spread / 4)) / (1 + spread)
    return max(0.0, centre - margin), min(1.0, centre + margin)


@dataclass
class Tally:
    """One player's games, against one opponent or all of them."""

    scores: list[float] = field(default_factory=list)
    forfeits: int = 0

    @property
    def score(self) -> float:
        return sum(self.scores) / len(self.scores)

    @property
    def interval(self) -> tuple[float, float]:
        return interval(self.scores)

    def counts(self) -> dict[str, int]:
        return dict(zip(("wins", "losses", "unfinished"), map(self.scores.count, (1, 0, 0.5)), strict=True))


class Standings:
    """Every player's tallies. A player is known by its place on the command line, from 0."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.totals = [Tally() for _ in names]
        self.against: dict[tuple[int, int], Tally] = {}

    def add(self, pair: tuple[int, int], score: float, forfeited: bool) -> None:
        """`score` is that of the first in `pair`."""
        first, second = pair
        for player, other, points in ((first, second, score), (second, first, 1 - score)):
            for tally in (self.totals[player], self.against.setdefault((player, other), Tally())):
                tally.scores.append(points)
                tally.forfeits += forfeited and points == 0

    def order(self) -> list[int]:
        """Return those who have played, the best first."""
        played = [player for player, tally in enumerate(self.totals) if tally.scores]
        return sorted(played, key=lambda player: -self.totals[player].score)
