"""Draws a few positions that agree with all that it has seen, and tries each action in them."""

import random

import brainware

POSITIONS = 3
VALUES = {"C": 1, "A": 2, "T": 3, "R": 4, "S": 5}


def value(game, room):
    weapon = game.weapon(room)
    return VALUES[weapon.upper()] if weapon else 0


def best_capture(game, rooms):
    """Return the most that the side to move wins by a capture in `rooms`, and the exchange after it."""
    best = 0
    for action in game.legal():
        room = action[2:]
        if room in rooms and (prize := value(game, room)) > best:
            game.apply(action)
            best = max(best, prize - best_capture(game, {room}))
            game.undo()
    return best


def worth(game, action, own_rooms):
    """Return what an action takes, less what the enemy can then take."""
    prize = value(game, action[2:])
    game.apply(action)
    loss = best_capture(game, own_rooms | {action[2:]})
    game.undo()
    return prize - loss


class Search(brainware.Player):
    def start(self, terms):
        self.terms = terms
        self.tracker = brainware.Tracker(terms)
        self.random = random.Random(terms.seed)

    def observe(self, view):
        self.tracker.observe(view)

    def progress(self, view, action):
        """Favour bringing weapons on, and walking circs towards the row where they can morph."""
        if "@" in action:
            return 0.3
        if view.weapon(action[:2]).upper() != "C":
            return 0
        rows = [int(row) if self.terms.side == "white" else 9 - int(row) for row in action[1::2]]
        return 3 if rows[1] == 8 else (rows[1] - rows[0]) * 0.05 * rows[1]

    def act(self, view):
        if morphs := [action for action in view.legal if action.endswith("=S")]:
            return morphs[0]
        games = self.tracker.draw(POSITIONS, self.terms.seed)
        is_own = str.isupper if self.terms.side == "white" else str.islower
        rooms = (column + row for column in "abcdefgh" for row in "12345678")
        own_rooms = {room for room in rooms if is_own(view.weapon(room) or "")}

        def score(action):
            mean = sum(worth(game, action, own_rooms) for game in games) / len(games)
            return mean + self.progress(view, action) + self.random.random() * 0.2

        return max(view.legal, key=score)
