"""Tests of ../python/env.py, which `.ci/run gymnasium` runs."""

import re
import shlex
import sys
import unittest
from pathlib import Path

import bot
import gymnasium
from env import FootholdEnv
from gymnasium.utils.env_checker import check_env

STARTER = shlex.join([sys.executable, bot.__file__])


def episode(env, seed):
    """Plays at random, and holds each observation to the starter's own rules."""
    env.action_space.seed(seed)
    board, info = env.reset(seed=seed)
    side, over, fens = bot.RED if env.is_red else bot.OTHER, False, []
    while not over:
        game = "towers" if "g" in info["fen"] else "cotanak"
        position = bot.from_fen(game, *info["fen"].split())
        assert position.mover == side
        mask = info["action_mask"].reshape(board[0].shape)
        assert list(zip(*mask.nonzero())) == position.moves()
        assert (board[0] - board[1]).flatten().tolist() == [
            side * owner for owner in position.board.values()
        ]
        action = env.action_space.sample(info["action_mask"])
        board, reward, over, _, info = env.step(action)
        assert over or reward == 0
        fens.append(info["fen"])
    assert reward == (info["margin"] > 0) - (info["margin"] < 0)
    assert not bot.from_fen(game, *info["fen"].split()).moves()
    return reward, fens


class EnvTest(unittest.TestCase):
    def test_gymnasiums_checker(self):
        for game in ["cotanak", "towers"]:
            for opponent in ["easy", "level-3", "weighted,Mobility=0", "best", "mcts"]:
                with (
                    self.subTest(game=game, opponent=opponent),
                    gymnasium.make("Foothold-v0", opponent=opponent, game=game) as env,
                ):
                    check_env(env.unwrapped)

    def test_a_time_takes_units_as_in_a_match(self):
        for time in ["20", "20ms", "0.02s"]:
            with FootholdEnv(f"mcts,movetime={time}", size=4) as env:
                self.assertEqual(env.go, "go movetime 20")

    def test_a_seed_repeats_a_game(self):
        for game in ["cotanak", "towers"]:
            with FootholdEnv("easy", game, size=5) as env:
                games = [episode(env, seed) for seed in range(20)]
                self.assertEqual(games, [episode(env, seed) for seed in range(20)])
                self.assertLessEqual({-1, 1}, {reward for reward, _ in games})

    def test_a_program_is_an_opponent(self):
        with FootholdEnv(f"{STARTER},depth=1,name=Ada", "towers", 5, False) as env:
            episode(env, 1)
            self.assertFalse(env.is_red)

    def test_perfect_play_wins(self):
        with FootholdEnv("best", size=5, moves_first=False) as env:
            self.assertEqual({episode(env, seed)[0] for seed in range(5)}, {-1})

    def test_the_manuals_example(self):
        page = Path("docs/students/learning.md").read_text(encoding="utf-8")
        names = {}
        exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)  # noqa: S102
        self.assertIn(names["reward"], (-1, 0, 1))

    def test_an_illegal_action_loses(self):
        with FootholdEnv() as env:
            env.reset(seed=1)
            _, reward, over, _, info = env.step(0)
            self.assertEqual((reward, over, info["illegal"]), (-1, True, True))
            self.assertRaises(RuntimeError, env.step, 1)


unittest.main()
