"""Records random games with independent referees. Needs `pip install open_spiel pydraughts`.

python jumps_and_lines.py > jumps-and-lines.jsonl
"""

import json
import random
from typing import Any

import draughts
import pyspiel

MORRIS_POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()
STAR_ROWS = zip(
    "abcdefghijklmnopq",
    [5, 5, 5, 5, 1, 2, 3, 4, 5, 5, 5, 5, 5, 10, 11, 12, 13],
    [5, 6, 7, 8, 13, 13, 13, 13, 13, 14, 15, 16, 17, 13, 13, 13, 13],
)
STAR_HOLES = [f"{row}{number}" for row, first, last in STAR_ROWS for number in range(first, last + 1)]


class Record:
    def __init__(self, game: str, *options: str) -> None:
        self.head = {"game": game, "options": options}
        self.moves: list[str] = []
        self.probes: list[dict[str, int]] = []

    def add(self, mover: int, legal: int, move: str) -> None:
        if len(self.moves) % 3 == 0:
            self.probes.append({"after": len(self.moves), "to_move": mover, "legal": legal})
        self.moves.append(move)

    def show(self, winners: list[int]) -> None:
        """A game with no winner was cut short, since the referees draw by other rules."""
        rest = {"moves": self.moves, "probes": self.probes, "illegal": [], "over": bool(winners), "winners": winners}
        print(json.dumps(self.head | rest, separators=(",", ":")))


def draughts_game(rules: str, rng: random.Random) -> None:
    board = draughts.Board("standard" if rules == "international" else rules)
    record, quiet = Record("draughts", f"-rules={rules}"), 0

    def name(number: int) -> str:
        row, place = divmod(number - 1, 4)
        return str(number) if rules == "international" else f"{'abcdefgh'[2 * place + row % 2]}{row + 1}"

    while (legal := board.legal_moves()) and quiet < 9:
        move = rng.choice(legal)
        distinct = {(each.steps_move[0], each.steps_move[-1], frozenset(each.captures)) for each in legal}
        written = ("x" if move.has_captures else "-").join(map(name, move.steps_move))
        record.add(len(record.moves) % 2, len(distinct), written)
        quiet = 0 if move.has_captures or board.fen.count("K") < 2 else quiet + 1
        board.push(move)
    record.show([] if legal else [1 - len(record.moves) % 2])


def morris_turns(state: Any) -> dict[str, Any]:
    """OpenSpiel plays a removal as an action of its own."""
    turns: dict[str, Any] = {}
    for action in state.legal_actions():
        points = [action] if action < 24 else divmod(action - 24, 24)
        written, child = "-".join(MORRIS_POINTS[point] for point in points), state.child(action)
        if child.current_player() == state.current_player():
            turns |= {f"{written}x{MORRIS_POINTS[man]}": child.child(man) for man in child.legal_actions()}
        else:
            turns[written] = child
    return turns


def y_turns(state: Any) -> dict[str, Any]:
    return {state.action_to_string(action): state.child(action) for action in state.legal_actions()}


def star_turns(state: Any) -> dict[str, Any]:
    """OpenSpiel plays each hop as an action, and a pass ends the chain."""
    turns, mover, unexplored = {}, state.current_player(), [(state, "")]
    while unexplored:
        before, start = unexplored.pop()
        for action in before.legal_actions():
            ends = before.action_to_string(action).replace("=>", "->").split("->")
            if len(ends) == 2:
                origin, child = start or STAR_HOLES[int(ends[0])], before.child(action)
                written = f"{origin}-{STAR_HOLES[int(ends[1])]}"
                if written not in turns and origin != STAR_HOLES[int(ends[1])]:
                    goes_on = child.current_player() == mover
                    turns[written] = child.child(child.legal_actions()[-1]) if goes_on else child
                    unexplored += [(child, origin)] if goes_on else []
    return turns


def spiel_game(name: str, turns_of: Any, record: Record, most_plies: int, rng: random.Random) -> None:
    state = pyspiel.load_game(name).new_initial_state()
    while not state.is_terminal() and len(record.moves) < most_plies:
        turns = turns_of(state)
        move = rng.choice([move for move in turns if "x" in move] or list(turns))
        record.add(state.current_player(), len(turns), move)
        state = turns[move]
    record.show([player for player, gain in enumerate(state.returns()) if gain > 0])


def main(rng: random.Random) -> None:
    for rules in ["international", "brazilian", "russian", "russian"] * 2:
        draughts_game(rules, rng)
    for _ in range(4):
        spiel_game("nine_mens_morris", morris_turns, Record("morris"), 110, rng)
    for size in (5, 8, 11, 11):
        spiel_game(f"y(board_size={size})", y_turns, Record("y", f"-size={size}"), 200, rng)
    for players in (2, 3, 4, 6):
        record = Record("chinesecheckers", f"-players={players}")
        spiel_game(f"chinese_checkers(players={players})", star_turns, record, 72, rng)


if __name__ == "__main__":
    main(random.Random(1))
