#!/usr/bin/env python3
"""A starter bot for Age of Çotanak and Towers of Influence, rules included.

    foothold check "python3 bot.py"
    foothold match "python3 bot.py" medium
    foothold grade "python3 bot.py"

It looks two moves ahead and counts cells. Make it stronger in `evaluate` and `search`.
Stdout is for the protocol: print your own notes with `file=sys.stderr`.
"""

from __future__ import annotations

import math
import random
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

MAX_DEPTH = 2

# The rules. A cell is (row, column), counted from the top-left.

Cell = tuple[int, int]
EMPTY, RED, OTHER = 0, 1, -1  # so that -side is the opponent
PASS: Cell = (-1, -1)
EDGES = [(-1, 0), (0, -1), (0, 1), (1, 0)]  # above, left, right, below
LINES = [*EDGES, (-1, -1), (-1, 1), (1, -1), (1, 1)]


class Position(NamedTuple):
    game: str  # "cotanak" or "towers"
    size: int
    board: dict[Cell, int]
    mover: int

    def touching(self, cell: Cell, side: int) -> list[Cell]:
        """The side's cells that share an edge with this one."""
        around = [(cell[0] + down, cell[1] + right) for down, right in EDGES]
        return [near for near in around if self.board.get(near) == side]

    def influence(self, cell: Cell) -> int:
        """Towers: Red's towers in sight of the cell, minus the other side's."""
        total = 0
        for down, right in LINES:
            row, column = cell[0] + down, cell[1] + right
            while (seen := self.board.get((row, column))) == EMPTY:
                row, column = row + down, column + right
            total += seen or 0
        return total

    def placements(self, side: int) -> list[Cell]:
        empty = [cell for cell, owner in self.board.items() if owner == EMPTY]
        if self.game == "towers":
            return [cell for cell in empty if side * self.influence(cell) > 0]
        return [cell for cell in empty if self.touching(cell, side)]

    def moves(self) -> list[Cell]:
        """The placements, or a forced pass, or nothing once the game is over."""
        if own := self.placements(self.mover):
            return own
        return [PASS] if self.placements(-self.mover) else []

    def play(self, move: Cell) -> Position:
        board, enemy = dict(self.board), -self.mover
        if move != PASS:
            board[move] = self.mover
            if self.game == "cotanak" and len(self.touching(move, self.mover)) >= 2:
                for cell in self.touching(move, enemy):
                    if len(self.touching(cell, enemy)) <= 1:
                        board[cell] = self.mover  # only the first weak cell is captured
                        break
        return Position(self.game, self.size, board, enemy)

    def margin(self) -> int:
        """The mover's cells minus the opponent's."""
        return self.mover * sum(self.board.values())

    def name(self, move: Cell) -> str:
        return "pass" if move == PASS else f"{'abcdefgh'[move[1]]}{self.size - move[0]}"

    def parse(self, name: str) -> Cell:
        if name == "pass":
            return PASS
        return self.size - int(name[1]), "abcdefgh".index(name[0])


def from_fen(game: str, rows: str, mover: str) -> Position:
    board: dict[Cell, int] = {}
    for row, text in enumerate(rows.split("/")):
        letters = "".join("." * int(c) if c.isdigit() else c for c in text)
        for column, letter in enumerate(letters):
            board[row, column] = {".": EMPTY, "r": RED}.get(letter, OTHER)
    return Position(game, rows.count("/") + 1, board, RED if mover == "r" else OTHER)


def start(game: str, size: int) -> Position:
    size = size or (8 if game == "towers" else 6)
    top, bottom = f"r{size - 1}", f"{size - 1}b"
    if game == "towers":
        top, bottom = f"r{size - 2}g", f"g{size - 2}r"
    return from_fen(game, "/".join([top, *[str(size)] * (size - 2), bottom]), "r")


def perft(position: Position, depth: int) -> int:
    """Counts move sequences, so that `foothold check` can test the rules above."""
    if depth <= 0:
        return 1
    return sum(perft(position.play(move), depth - 1) for move in position.moves())


# The player.


def evaluate(position: Position) -> int:
    """How good the position is for the side to move."""
    return position.margin()


def finished(position: Position) -> int:
    """The same for a game that is over. A win is worth more than any evaluation."""
    margin = position.margin()
    return margin + 10_000 * ((margin > 0) - (margin < 0))


def search(position: Position, depth: int, deadline: float) -> int:
    """Minimax: a position is worth the best of its moves, seen from the other side."""
    if time.monotonic() > deadline:
        raise TimeoutError
    moves = position.moves()
    if not moves:
        return finished(position)
    if depth == 0:
        return evaluate(position)
    return max(-search(position.play(move), depth - 1, deadline) for move in moves)


def choose(position: Position, max_depth: int, deadline: float) -> str:
    """Searches deeper and deeper, and plays the choice of the last finished depth."""
    moves = position.moves()
    if not moves:
        return "(none)"
    random.shuffle(moves)
    best = moves[0]
    try:
        for depth in range(max_depth):
            scores = [-search(position.play(move), depth, deadline) for move in moves]
            best = moves[scores.index(max(scores))]
    except TimeoutError:
        pass
    return position.name(best)


# The protocol.


def read_position(game: str, size: int, words: list[str]) -> Position:
    """Reads `position startpos` or `position fen ROWS MOVER`, then any `moves`."""
    position = start(game, size) if "startpos" in words else from_fen(game, *words[2:4])
    if "moves" in words:
        for name in words[words.index("moves") + 1 :]:
            position = position.play(position.parse(name))
    return position


def go(position: Position, words: list[str]) -> Iterator[str]:
    def number(name: str, default: int) -> int:
        return int(words[words.index(name) + 1]) if name in words else default

    if "perft" in words:
        total = 0
        for move in position.moves():
            count = perft(position.play(move), number("perft", 1) - 1)
            total += count
            yield f"{position.name(move)}: {count}"
        yield f"Nodes searched: {total}"
        return
    # With no limit this comes to half a second, so `stop` is never long in waiting.
    clock = number("p1time" if position.mover == RED else "p2time", 12_500)
    deadline = time.monotonic() + 0.8 * number("movetime", clock // 20) / 1000
    if words[1:-1] == ["depth"]:  # a depth alone is searched to its end
        deadline = math.inf
    yield f"bestmove {choose(position, number('depth', MAX_DEPTH), deadline)}"


def main() -> None:
    game, size = "cotanak", 0
    position = start(game, size)
    for line in sys.stdin:
        words = line.lower().split()
        command = words[0] if words else ""
        if command == "ugi":
            print("id name Python starter\nugiok")
        elif command == "isready":
            print("readyok")
        elif words[:3] == ["setoption", "name", "game"]:
            game = words[-1]
        elif words[:3] == ["setoption", "name", "size"]:
            size = int(words[-1])
        elif command == "position":
            position = read_position(game, size, words)
        elif command == "go":
            print("\n".join(go(position, words)))
        elif command == "quit":
            break
        sys.stdout.flush()  # or the reply waits in a buffer, and the game is lost


if __name__ == "__main__":
    main()
