"""The games, by the names that files use."""

from engine.dungeon.rules import DungeonChess
from engine.game import Game
from engine.knights.rules import KnightExchange

GAMES: dict[str, type[Game]] = {game.NAME: game for game in (KnightExchange, DungeonChess)}
KNIGHTS = KnightExchange.NAME
DUNGEON = DungeonChess.NAME
