"""Learns an evaluation from solved positions, and shows the cells lost a move falling.

    foothold positions --count 2000 --matters --out solved.jsonl
    python3 learn.py solved.jsonl

It takes the rules from bot.py, which `foothold new` writes too. Add to `features`.
"""

from __future__ import annotations

import json
import sys
from statistics import mean

from bot import EMPTY, Position, from_fen

NAMES = ["cells", "placements", "nearer", "weak", "contested"]
RATE = 0.01

# For each move: the features of the position after it, and its exact margin.
Choice = list[tuple[list[int], int]]


def features(position: Position, side: int) -> list[int]:
    """Four things of which the side has so many more, and the cells open to both."""
    cells = {
        who: [cell for cell, owner in position.board.items() if owner == who]
        for who in (side, -side, EMPTY)
    }

    def steps(who: int, row: int, column: int) -> int:
        return min((abs(row - r) + abs(column - c) for r, c in cells[who]), default=99)

    def counts(who: int) -> list[int]:
        return [
            len(cells[who]),
            len(position.placements(who)),
            sum(steps(who, *cell) < steps(-who, *cell) for cell in cells[EMPTY]),
            sum(len(position.touching(cell, who)) <= 1 for cell in cells[who]),
        ]

    leads = [own - other for own, other in zip(counts(side), counts(-side))]
    return [*leads, len({*position.placements(side)} & {*position.placements(-side)})]


def read(line: str) -> Choice:
    solved = json.loads(line)
    position = from_fen(solved["game"], *solved["fen"].split())
    return [
        (
            features(position.play(position.parse(m["move"])), position.mover),
            m["margin"],
        )
        for m in solved["moves"]
    ]


def evaluate(weights: list[float], values: list[int]) -> float:
    return sum(weight * value for weight, value in zip(weights, values))


def cells_lost(weights: list[float], choice: Choice) -> float:
    """What the move that the weights like best gives away. Equal ones are averaged."""
    top = max(evaluate(weights, values) for values, _ in choice)
    liked = [margin for values, margin in choice if evaluate(weights, values) == top]
    return max(margin for _, margin in choice) - mean(liked)


def learn(weights: list[float], choice: Choice, rate: float) -> None:
    """A step of gradient descent. Only the differences between moves count."""
    errors = [margin - evaluate(weights, values) for values, margin in choice]
    shared = mean(errors)
    for (values, _), error in zip(choice, errors):
        for i, value in enumerate(values):
            weights[i] += rate * (error - shared) * value / len(choice)


def main(path: str) -> None:
    try:
        with open(path, encoding="utf-8-sig") as file:
            choices = [read(line) for line in file if line.strip()]
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"cannot read {path} as the JSON Lines of foothold positions: {error}")
    if not choices:
        sys.exit(f"{path} holds no positions")
    held_out, lessons = choices[::4], [c for i, c in enumerate(choices) if i % 4]
    weights = [0.0] * len(NAMES)
    print("positions  cells lost a move", *(f"{name:>10}" for name in NAMES))
    for seen in range(len(lessons) + 1):
        if seen in (0, 10, 100, 1000, 10_000, len(lessons)):
            lost = mean(cells_lost(weights, choice) for choice in held_out)
            print(f"{seen:9} {lost:18.2f}", *(f"{w:10.2f}" for w in weights))
        if seen < len(lessons):
            learn(weights, lessons[seen], RATE)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
