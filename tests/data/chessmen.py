"""Makes random games of the relatives of chess. Needs `pip install chess cshogi pyffish`.

    python chessmen.py 3 > chessmen-games.jsonl

A record stops, with no winners, where its referee's rules may differ from ours.
"""

import json
import random
import sys
from collections import Counter
from dataclasses import asdict, dataclass, field

import chess
import chess.variant
import cshogi
import cshogi.KI2
import pyffish

LONGEST = 160


@dataclass
class Record:
    game: str
    referee: str
    moves: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    legal_counts: list[int] = field(default_factory=list)
    fen: str = ""
    winners: list[int] | None = None

    def add(self, move: str, written: str, legal: int) -> None:
        self.moves.append(move)
        self.written.append(written)
        self.legal_counts.append(legal)

    def line(self) -> str:
        joined = {"moves": " ".join(self.moves), "written": " ".join(self.written)}
        return json.dumps(asdict(self) | joined, separators=(",", ":"), ensure_ascii=False)


def western(game: str, rng: random.Random) -> Record:
    """Castles and takes en passant when it can."""
    board, record = chess.variant.find_variant(game)(), Record(game, "python-chess")
    while not board.is_game_over() and not board.is_repetition(3) and len(record.moves) < LONGEST:
        legal = list(board.legal_moves)
        move = rng.choice([move for move in legal if board.is_castling(move) or board.is_en_passant(move)] or legal)
        written = board.san(move).rstrip("#" if game == "antichess" else "")
        record.add(move.uci(), "P" + written if written.startswith("@") else written, len(legal))
        board.push(move)
    if (outcome := board.outcome()) and not any(board.legal_moves):
        record.winners = [] if outcome.winner is None else [int(not outcome.winner)]
    record.fen = board.board_fen(promoted=game == "crazyhouse")
    return record


def shogi(game: str, rng: random.Random) -> Record:
    """Writes each move in Japanese too."""
    board, record = cshogi.Board(), Record(game, "cshogi")
    while (legal := list(board.legal_moves)) and len(record.moves) < LONGEST:
        move = rng.choice(legal)
        record.add(cshogi.move_to_usi(move), cshogi.KI2.move_to_ki2(move, board).replace("\u3000", ""), len(legal))
        board.push(move)
    record.fen, record.winners = board.sfen(), None if legal else [1 - board.turn]
    return record


def coordinates(game: str, move: str) -> str:
    """Fairy-Stockfish's move in ICCS coordinates or in USI."""
    if game == "xiangqi":
        for rank in range(1, 10):
            move = move.replace("10", "X").replace(str(rank), str(rank - 1))
        return move.replace("X", "9")
    return move.translate(str.maketrans("abcde12345@", "54321edcba*"))


def fairy(game: str, rng: random.Random) -> Record:
    notation = pyffish.NOTATION_XIANGQI_WXF if game == "xiangqi" else pyffish.NOTATION_SHOGI_HODGES
    fen, record, seen = pyffish.start_fen(game), Record(game, "Fairy-Stockfish"), Counter[str]()
    while (legal := pyffish.legal_moves(game, fen, [])) and len(record.moves) < LONGEST:
        seen[fen.split()[0]] += 1
        # Fairy-Stockfish lists a mate by a pawn drop.
        checks = [move for move in legal if move.startswith("P@") and pyffish.gives_check(game, fen, [move])]
        legal = [move for move in legal if move not in checks or pyffish.legal_moves(game, fen, [move])]
        if seen[fen.split()[0]] > 2 or not legal:
            break
        move = rng.choice(legal)
        record.add(coordinates(game, move), pyffish.get_san(game, fen, move, False, notation), len(legal))
        fen = pyffish.get_fen(game, fen, [move])
    record.fen, record.winners = fen.split()[0].split("[")[0], None if legal else [1 - len(record.moves) % 2]
    return record


if __name__ == "__main__":
    makers = {"crazyhouse": western, "antichess": western, "atomic": western}
    for name, make in (makers | {"shogi": shogi, "xiangqi": fairy, "minishogi": fairy}).items():
        # At least one game of each kind is played to its end.
        generator, records = random.Random(1), list[Record]()
        while len(records) < int(sys.argv[1]):
            made = make(name, generator)
            records += [made] if records or made.winners is not None else []
        print("\n".join(record.line() for record in records))
