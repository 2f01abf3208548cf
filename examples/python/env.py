"""A Gymnasium environment: you play one side, and any Foothold player the other.

    env = FootholdEnv(opponent="medium")
    board, info = env.reset(seed=1)
    action = env.action_space.sample(info["action_mask"])
    board, reward, over, _, info = env.step(action)

It needs `foothold` on the PATH. Run this file to try it with Gymnasium's own checker.
"""

from __future__ import annotations

import re
import shlex
import subprocess
import sys
from os.path import expanduser
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from numpy.typing import NDArray

Cells = NDArray[np.int8]
FILES = "abcdefgh"
LIMITS = ("movetime", "depth", "nodes")


class Engine:
    """A program that speaks UGI."""

    def __init__(self, command: list[str], folder: str | None = None) -> None:
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        self.greeting = self.ask("ugi", "ugiok")

    def tell(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, last_word: str) -> list[str]:
        """The reply's lines, up to the one that begins with a word."""
        self.tell(line)
        lines = []
        for reply in self.process.stdout or ():
            lines.append(reply.strip())
            if reply.split()[:1] == [last_word]:
                return lines
        raise RuntimeError(f"{self.process.args!r} ended without answering {line!r}")

    def query(self, what: str) -> list[str]:
        return self.ask(f"query {what}", "response")[-1].split()[1:]

    def close(self) -> None:
        if self.process.returncode is None:
            try:
                self.process.communicate("quit\n", timeout=5)
            except subprocess.TimeoutExpired:
                self.process.kill()
                self.process.communicate()


def milliseconds(time: str) -> int:
    """Reads 250, 250ms, 1.5s or 2m."""
    number = time.rstrip("ms ")
    unit = {"": 1, "ms": 1, "s": 1000, "m": 60_000}[time[len(number) :].strip()]
    return round(float(number) * unit)


def start_player(player: str, strategies: list[str]) -> tuple[Engine, str]:
    """Starts a player as `foothold match` spells it, and gives its `go` command."""
    command, *rest = re.split(r",\s*(?=[\w. ]+=)", player)
    settings = {
        name.strip().lower(): value for name, value in (s.split("=", 1) for s in rest)
    }
    if "tc" in settings:
        raise ValueError("an episode has no clock: give movetime, depth or nodes")
    if "movetime" in settings:
        settings["movetime"] = str(milliseconds(settings["movetime"]))
    limit = [f"{name} {settings.pop(name)}" for name in LIMITS if name in settings]
    folder = expanduser(settings.pop("folder", "."))
    if level := re.fullmatch(r"level-(\d+)", command.lower()):
        command, settings["level"] = "best", level[1]
    if command.lower() in strategies:
        engine = Engine(["foothold", "--strict", "--strategy", command])
        limit = limit or ["nodes 10000"]  # unlike a time, it lets a seed repeat a game
    else:
        engine = Engine([expanduser(word) for word in shlex.split(command)], folder)
    for name, value in settings.items():
        if name not in ("name", "fen"):
            engine.tell(f"setoption name {name.removeprefix('option.')} value {value}")
    return engine, " ".join(["go", *(limit or ["movetime 100"])])


class FootholdEnv(gymnasium.Env[Cells, np.int64]):
    """One game is an episode. Forced passes are played for you.

    The observation is two planes of 0 and 1: your cells, then the opponent's.
    An action is row * size + column, counted from the top-left.
    The reward is 1, 0 or -1 when the game ends. An illegal action loses at once.
    """

    def __init__(
        self,
        opponent: str = "medium",
        game: str = "cotanak",
        size: int = 0,
        moves_first: bool | None = None,  # None draws lots for each game
    ) -> None:
        self.moves_first = moves_first
        self.rules = Engine(["foothold", "--strict", "--game", game, f"--size={size}"])
        self.size = self.rules.query("fen")[0].count("/") + 1
        option = next(line for line in self.rules.greeting if " Strategy " in line)
        self.opponent, self.go = start_player(opponent, option.split(" var ")[1:])
        self.opponent.tell(f"setoption name Game value {game}")
        self.opponent.tell(f"setoption name Size value {self.size}")
        self.opponent.ask("isready", "readyok")
        self.observation_space = gymnasium.spaces.MultiBinary([2, self.size, self.size])
        self.action_space = gymnasium.spaces.Discrete(self.size**2)
        self.cells = [
            f"{file}{rank}"
            for rank in range(self.size, 0, -1)
            for file in FILES[: self.size]
        ]
        self.history: list[str] = []
        self.legal: list[str] = []  # none once the episode is over
        self.is_red = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Cells, dict[str, Any]]:
        super().reset(seed=seed)
        lot = bool(self.np_random.integers(2))
        self.is_red = lot if self.moves_first is None else self.moves_first
        self.opponent.tell(
            f"setoption name Seed value {self.np_random.integers(1, 2**31)}"
        )
        self.opponent.tell("uginewgame")
        self.history = []
        self.play_until_your_turn()
        return self.observe()

    def step(self, action: np.int64) -> tuple[Cells, float, bool, bool, dict[str, Any]]:
        if not self.legal:
            raise RuntimeError("no game is going on: call reset")
        if not self.action_space.contains(action) or not self.action_masks()[action]:
            self.legal = []
            board, info = self.observe()
            return board, -1.0, True, False, {**info, "illegal": True}
        self.history.append(self.cells[action])
        self.play_until_your_turn()
        board, info = self.observe()
        over = not self.legal
        return board, float(np.sign(info["margin"])) if over else 0.0, over, False, info

    def action_masks(self) -> Cells:
        """1 for each legal action."""
        return np.array([cell in self.legal for cell in self.cells], dtype=np.int8)

    def close(self) -> None:
        self.rules.close()
        self.opponent.close()

    def play_until_your_turn(self) -> None:
        while True:
            position = "position startpos"
            if self.history:
                position += f" moves {' '.join(self.history)}"
            self.rules.tell(position)
            moves = self.rules.query("moves")
            red_to_move = len(self.history) % 2 == 0
            if moves == ["pass"]:
                self.history.append("pass")
            elif moves == ["(none)"] or red_to_move == self.is_red:
                self.legal = [move for move in moves if move in self.cells]
                return
            else:
                self.opponent.tell(position)
                reply = self.opponent.ask(self.go, "bestmove")[-1]
                move = "".join(reply.lower().split()[1:2])
                if move not in moves:
                    raise RuntimeError(f"after {position}, {reply!r} is illegal")
                self.history.append(move)

    def observe(self) -> tuple[Cells, dict[str, Any]]:
        rows, mover = self.rules.query("fen")
        letters = re.sub(r"\d", lambda gap: "." * int(gap[0]), rows.replace("/", ""))
        grid = np.array(list(letters)).reshape(self.size, self.size)
        red, other = grid == "r", (grid != "r") & (grid != ".")
        board = np.array([red, other] if self.is_red else [other, red], dtype=np.int8)
        margin = int(board[0].sum()) - int(board[1].sum())
        fen = f"{rows} {mover}"
        return board, {"action_mask": self.action_masks(), "fen": fen, "margin": margin}


gymnasium.register("Foothold-v0", entry_point=f"{__name__}:FootholdEnv")

if __name__ == "__main__":
    # As in: python3 env.py level-3 towers
    arguments: dict[str, Any] = dict(zip(["opponent", "game"], sys.argv[1:]))
    with gymnasium.make("Foothold-v0", **arguments) as env:
        check_env(env.unwrapped)
    print("The environment passes Gymnasium's checker.")
