"""Records random games with independent referees. Needs `pip install open_spiel omok`.

    python seeds_lines_rows.py 5 > seeds-lines-rows.jsonl
"""

import json
import random
import re
import sys
from collections.abc import Callable
from typing import Any, Protocol

import omok
import pyspiel

LETTERS = "abcdefghijklmno"
GO_LETTERS = "abcdefghjklmnopqrst"


class Referee(Protocol):
    def to_move(self) -> int | None: ...
    def legal(self) -> list[str]: ...
    def tempting(self) -> list[str]: ...
    def is_trusted(self) -> bool: ...
    def pick(self, rng: random.Random) -> str: ...
    def play(self, step: str) -> None: ...
    def winners(self) -> list[int]: ...


class OpenSpiel:
    def __init__(self, game: str, name: Callable[[str], str], **options: int) -> None:
        self.state, self.name = pyspiel.load_game(game, options).new_initial_state(), name
        self.seen: set[str] = set()

    def steps(self) -> dict[str, list[int]]:
        """A free choice of small board is an action of its own there."""
        found: dict[str, list[int]] = {}
        for action in self.state.legal_actions():
            text = self.state.action_to_string(action)
            if text.startswith("Choose"):
                child = self.state.child(action)
                found |= {self.name(child.action_to_string(then)): [action, then] for then in child.legal_actions()}
            else:
                found[self.name(text)] = [action]
        return found

    def to_move(self) -> int | None:
        return None if self.state.is_terminal() else int(self.state.current_player())

    def legal(self) -> list[str]:
        return list(self.steps())

    def tempting(self) -> list[str]:
        """A few steps that were legal earlier and are not now. A pit's letter counts in either case."""
        now = {step.lower() for step in self.legal()}
        self.seen |= now
        return sorted(self.seen - now)[:2]

    def is_trusted(self) -> bool:
        return True

    def pick(self, rng: random.Random) -> str:
        return rng.choice(self.legal())

    def play(self, step: str) -> None:
        for action in self.steps()[step]:
            self.state.apply_action(action)

    def winners(self) -> list[int]:
        return [seat for seat, result in enumerate(self.state.returns()) if result > 0]


class Omok:
    """It has no opening, so Renju's is added here. Stones keep near the centre, where they make fouls and rows."""

    def __init__(self, board: Any, letters: str, opening: int) -> None:
        self.board, self.opening, size = board, opening, len(letters)
        self.points = {f"{letters[at % size]}{size - at // size}": at for at in range(size * size)}

    def ring(self, step: str) -> int:
        return int(max(abs(along - self.board.size // 2) for along in divmod(self.points[step], self.board.size)))

    def to_move(self) -> int | None:
        return None if self.board.is_done() else int(self.board.get_player()) - 1

    def legal(self) -> list[str]:
        mask, placed = self.board.get_legal_mask(), len(self.board.get_move_history())
        free = [step for step, at in self.points.items() if mask[at]]
        return [step for step in free if placed >= self.opening or self.ring(step) <= placed]

    def tempting(self) -> list[str]:
        forbidden = self.board.get_forbidden()
        return [step for step, at in self.points.items() if at in forbidden]

    def is_trusted(self) -> bool:
        """It counts a three whose four makes five, so its fouls are left out while Black can make five."""
        return not self.tempting() or all(self.board.clone().move(self.points[step]) != 1 for step in self.legal())

    def pick(self, rng: random.Random) -> str:
        steepness = 6 if self.to_move() == 0 else 2
        legal = self.legal()
        return rng.choices(legal, [max(self.ring(step), 3) ** -steepness for step in legal])[0]

    def play(self, step: str) -> None:
        self.board.move(self.points[step])

    def winners(self) -> list[int]:
        return [self.board.get_winner() - 1] if self.board.get_winner() else []


def pit(text: str) -> str:
    return " ABCDEF abcdef"[int(text)]


def line(text: str) -> str:
    row, col = map(int, re.findall(r"\d+", text)[1:])
    return f"{LETTERS[col]}{row + 1}{LETTERS[col + ('h' in text)]}{row + 1 + ('v' in text)}"


def small_cell(text: str) -> str:
    board, row, col = map(int, re.findall(r"\d", text))
    return f"{LETTERS[board % 3 * 3 + col]}{9 - board // 3 * 3 - row}"


def record(game: str, options: list[str], referee: Referee, rng: random.Random) -> dict[str, Any]:
    moves: list[str] = []
    probes: list[dict[str, int]] = []
    illegal: list[dict[str, Any]] = []
    while (mover := referee.to_move()) is not None:
        tempting = referee.tempting()
        if rng.random() < (0.5 if game == "renju" and tempting else 0.15) and referee.is_trusted():
            probes.append({"after": len(moves), "to_move": mover, "legal": len(referee.legal())})
            illegal += [{"after": len(moves), "move": step} for step in tempting]
        steps = []
        while referee.to_move() == mover:
            steps.append(referee.pick(rng))
            referee.play(steps[-1])
        moves.append(",".join(steps))
    facts = {"game": game, "options": options, "moves": moves, "probes": probes, "illegal": illegal}
    return facts | {"over": True, "winners": referee.winners()}


def main(each: int, rng: random.Random) -> None:
    for number in range(each):
        size = (5, 2, 3, 6, 4)[number % 5]
        games: list[tuple[str, list[str], Referee]] = [
            ("oware", [], OpenSpiel("oware", str)),
            ("mancala", [], OpenSpiel("mancala", pit)),
            ("dots", [f"-size={size}"], OpenSpiel("dots_and_boxes", line, num_rows=size, num_cols=size)),
            ("ultimate", [], OpenSpiel("ultimate_tic_tac_toe", small_cell)),
            ("renju", [], Omok(omok.Omok(), LETTERS, opening=3)),
            ("sixinarow", [], Omok(omok.Connect6(), GO_LETTERS, opening=0)),
        ]
        for game in games:
            print(json.dumps(record(*game, rng), separators=(",", ":")))


if __name__ == "__main__":
    main(int(sys.argv[1]), random.Random(1))
