"""Learns Dungeon Chess by policy gradient (REINFORCE), with NumPy alone. It needs the extra `rl`.

Each legal action has a few features, read from the planes. The policy is a softmax over their weighted sums.
The weights start at zero, where it plays at random, and only the environment's rewards move them.
"""

import argparse
import math

import numpy as np

from brainware import ACTIONS
from brainware.rl import PLANES, solo_env

TRAINING_GAMES, DISCOUNT, RATE, SHAPING = 300, 0.8, 0.1, 0.2
TEST_SEEDS = 1_000_000  # training has the seeds below this
VALUES = np.arange(1, 6) / 5


def room(name):
    return "abcdefgh".index(name[0]) + 8 * (int(name[1]) - 1)


def parse(action):
    """Return an action's first room, its last, and the kind that a drop or a morph makes (else -1)."""
    if "@" in action:
        return room(action[2:]), room(action[2:]), "CATRS".index(action[0])
    if "=" in action:
        return room(action), room(action), "CATRS".index(action[3])
    return room(action), room(action[2:]), -1


PARSED = np.array([parse(action) for action in ACTIONS])
ROW, COLUMN = np.divmod(np.arange(64), 8)
UP, ACROSS = abs(ROW[:, None] - ROW), abs(COLUMN[:, None] - COLUMN)
FAR, DIAGONAL, STRAIGHT = np.maximum(UP, ACROSS), UP == ACROSS, UP * ACROSS == 0
# Roughly whether a kind reaches one room from another: the longer a line, the likelier it is blocked.
LINES = np.array([FAR == 1, UP * ACROSS == 2, DIAGONAL, STRAIGHT, DIAGONAL | STRAIGHT])
REACH = LINES * (FAR > 0) * 0.85 ** (FAR - 1)


def features(observation):
    """Return the legal actions, and a row of features for each."""
    legal = np.flatnonzero(observation["action_mask"])
    plane = {name: observation["observation"].reshape(64, -1)[:, where] for name, where in PLANES.items()}
    origin, target, made = PARSED[legal].T
    kind = np.where(made >= 0, made, plane["own"][origin].argmax(1))
    value, prey = VALUES[kind], plane["enemy"][target] @ VALUES
    danger = np.minimum(plane["sightings"].T.ravel() @ REACH.reshape(-1, 64), 1)
    unseen = REACH @ (1 - plane["last_lit"][:, 0]) / 8
    aimed = REACH @ (plane["sightings"] @ VALUES)
    progress = abs(ROW - 7 * plane["is_black"][0, 0]) / 7
    columns = [
        prey > 0,
        prey,
        value * (made >= 0),
        value * danger[target],
        value * danger[origin],
        value * progress[target],
        (kind == 0) * (progress[target] - progress[origin]) * 7,
        unseen[kind, target] - unseen[kind, origin],
        aimed[kind, target],
        *np.eye(5)[kind].T,
    ]
    return legal, np.array(columns, float).T


def play(env, weights, seed):
    """Play a game. Return each step's reward, and the gradient of the log-probability of its action."""
    rng, rewards, gradients = np.random.default_rng([seed, 1]), [], []
    observation, _ = env.reset(seed=seed)
    while True:
        legal, rows = features(observation)
        scores = rows @ weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        chosen = rng.choice(len(legal), p=chances)
        observation, reward, terminated, truncated, _ = env.step(legal[chosen])
        rewards.append(reward)
        gradients.append(rows[chosen] - chances @ rows)
        if terminated or truncated:
            return rewards, np.array(gradients)


def train(games, opponent="greedy"):
    env = solo_env(opponent, side="random", shaping=SHAPING, max_actions=200)
    weights = np.zeros(features(env.reset(seed=0)[0])[1].shape[1])
    squares = np.zeros_like(weights)
    for seed in range(games):
        rewards, gradients = play(env, weights, seed)
        returns = np.array(rewards)
        for step in reversed(range(len(returns) - 1)):
            returns[step] += DISCOUNT * returns[step + 1]
        gradient = (returns - returns.mean()) @ gradients
        squares += (gradient**2 - squares) / min(seed + 1, 50)  # RMSProp: a step size for each weight
        weights += RATE * gradient / (np.sqrt(squares) + 1e-8)
    return weights


def report(weights, opponent, games):
    """Score new games, half on each side, with Wilson's 95% interval. An unfinished game counts a half."""
    envs = [solo_env(opponent, side=side) for side in ("white", "black")]
    results = [play(envs[n % 2], weights, TEST_SEEDS + n)[0][-1] for n in range(games)]
    score, spread = (1 + sum(results) / games) / 2, 1.96**2 / games
    margin = math.sqrt(spread * (score * (1 - score) + spread / 4))
    low, high = (abs(score + spread / 2 + sign * margin) / (1 + spread) for sign in (-1, 1))
    counts = f"{results.count(1)} won, {results.count(-1)} lost, {results.count(0)} unfinished"
    print(f"against {opponent}: {score:.1%} ({low:.1%} to {high:.1%}); {counts}", flush=True)
    return score, low, high


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="*", default=["random"], help="whom to play after training")
    parser.add_argument("--train", type=int, default=TRAINING_GAMES, help="games of training")
    parser.add_argument("--games", type=int, default=200, help="games against each opponent")
    options = parser.parse_args()
    learnt = train(options.train)
    print("weights:", learnt.round(2).tolist(), flush=True)
    for name in options.opponents:
        report(learnt, name, options.games)
