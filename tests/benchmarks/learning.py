"""The learning environment's speed beside PettingZoo's chess, and the example learner's strength."""

import random
import runpy
import time
from functools import partial

from tests.benchmarks.measure import Figure, best_of
from tests.samples import ROOT

STEPS = 1500
GAMES = 200


def random_steps(env):
    """Observe, pick a legal action and step, as a learner does. Resets are part of the time."""
    rng = random.Random(0)
    env.reset(seed=0)
    for _ in range(STEPS):
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
            observation = env.last()[0]
        env.step(rng.choice(observation["action_mask"].nonzero()[0]))


def speed():
    import pettingzoo
    from pettingzoo.classic.chess.chess import env as chess_v6

    from brainware.rl import env

    setups = "populated", "empty"
    works = [partial(random_steps, each) for each in (chess_v6(), *map(env, setups))]
    peer, *ours = best_of(3, *works, clock=time.process_time)
    for setup, seconds in zip(setups, ours, strict=True):
        beside = f"{STEPS / seconds:,.0f} steps/s; PettingZoo {pettingzoo.__version__}: {STEPS / peer:,.0f}"
        yield Figure(f"random steps, {setup}, against `chess_v6`", peer / seconds, "×", None, 5, beside)


def figures(folder):
    yield from speed()
    learner = runpy.run_path(str(ROOT / "docs" / "examples" / "learner.py"))
    started = time.process_time()
    weights = learner["train"](learner["TRAINING_GAMES"])
    yield Figure("training the example learner", time.process_time() - started, "s", at_most=1800)
    score, low, high = learner["report"](weights, "random", GAMES)
    what = f"the learner against `random`, {GAMES} games"
    yield Figure(what, 100 * score, "%", at_least=80, beside=f"{low:.1%} to {high:.1%}")
