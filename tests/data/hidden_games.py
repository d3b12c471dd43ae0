"""Records random games with secrets, and what a referee told the players. Needs `pip install open_spiel kriegspiel`.

    python hidden_games.py 4 8 > hidden-games.jsonl

The numbers are the games of each kind, and how many plies lie between two views of a game of dark chess.
"""

import json
import random
import re
import sys
from typing import Any

import chess
import pyspiel
from kriegspiel.move import KriegspielAnswer
from kriegspiel.wild16 import Wild16Game

Record = dict[str, Any]
WHITE, BLACK = 1, 0  # OpenSpiel's numbers for them
LENGTHS = [5, 4, 3, 3, 2]
CHECKS = {
    "CHECK_RANK": "Rank",
    "CHECK_FILE": "File",
    "CHECK_LONG_DIAGONAL": "LongDiagonal",
    "CHECK_SHORT_DIAGONAL": "ShortDiagonal",
    "CHECK_KNIGHT": "Knight",
}


def winners_of(state: Any) -> list[int]:
    return [player for player, gain in enumerate(state.returns()) if gain > 0]


def square(row: int, col: int) -> str:
    return f"{'abcdefghij'[col]}{row + 1}"


def seabattle(rng: random.Random) -> Record:
    sizes = f"[{';'.join(map(str, LENGTHS))}]"
    rules: dict[str, Any] = {"ship_sizes": sizes, "ship_values": "[1;1;1;1;1]", "num_shots": 100, "allow_repeated_shots": False}
    state = pyspiel.load_game("battleship", {"board_width": 10, "board_height": 10, **rules}).new_initial_state()
    fleets: list[list[str]] = [[], []]
    shots, told = [], []
    while not state.is_terminal():
        player, action = state.current_player(), rng.choice(state.legal_actions())
        words = state.action_to_string(action)
        row, col = map(int, re.findall(r"\d+", words)[1:])
        state.apply_action(action)
        if "place" in words:
            reach = LENGTHS[len(fleets[player])] - 1
            stern = square(row + reach, col) if "vertically" in words else square(row, col + reach)
            fleets[player].append(f"{square(row, col)}-{stern}")
        else:
            shots.append(square(row, col))
            told.append(state.information_state_string(player)[-1])
    return {"moves": [*map(",".join, fleets), *shots], "told": told, "winners": winners_of(state)}


def darkchess(rng: random.Random, between_views: int) -> Record:
    state = pyspiel.load_game("dark_chess").new_initial_state()
    moves: list[Any] = []
    told: list[Any] = []
    while not state.is_terminal():
        named = {state.action_to_string(action).rstrip("+#"): action for action in state.legal_actions()}
        views = [state.observation_string(player).split()[0].replace("/", "") for player in (WHITE, BLACK)]
        views = [re.sub(r"\d", lambda gap: "." * int(gap[0]), view) for view in views]
        # After a double step OpenSpiel may show the pawn's owner the square that it passed, though they cannot go there.
        is_shown = len(moves) % between_views == 0 and str(state).split()[3] == "-"
        told.append(" ".join([str(len(named)), *(views if is_shown else [])]))
        moves.append(rng.choice([move for move in named if move.startswith("O")] or list(named)))
        state.apply_action(named[moves[-1]])
    return {"moves": moves, "told": told, "winners": [int(player == BLACK) for player in winners_of(state)]}


def announced(answer: KriegspielAnswer) -> list[str]:
    words = []
    if answer.capture_at_square is not None:
        words.append(chess.square_name(answer.capture_at_square) + "p" * (answer.captured_piece_announcement.name == "PAWN"))
    if answer.next_turn_pawn_tries is not None:
        heard = [each.name for each in (answer.special_announcement, answer.check_1, answer.check_2) if each]
        words += [word for name, word in CHECKS.items() for _ in range(heard.count(name))]
        words.append(f"={answer.next_turn_pawn_tries}")
    return words


def kriegspiel(rng: random.Random) -> Record:
    """python-chess says when the game is over, since the other referee plays on through repetitions."""
    game, board = Wild16Game(), chess.Board()
    moves: list[Any] = []
    told: list[Any] = []
    while not (over := board.is_game_over() or board.is_repetition(3) or board.is_fifty_moves()) and len(moves) < 160:
        legal, tries = list(board.legal_moves), {each.chess_move: each for each in game.possible_to_ask}
        rare = [move for move in legal if board.is_castling(move) or board.is_en_passant(move)]
        checks = [move for move in legal if board.gives_check(move) and rng.random() < 0.3]
        move = rng.choice(rare or checks or legal)
        board.push(move)
        moves.append(move.uci())
        told.append(" ".join([str(len(legal)), str(len(tries)), *announced(game.ask_for(tries[move]))]))
    winners = [int(board.turn)] if board.is_checkmate() else []
    return {"moves": moves, "told": told, "winners": winners if over else None}


if __name__ == "__main__":
    count, gap = map(int, sys.argv[1:])
    seeded = random.Random(1)
    for _ in range(count):
        games = {"seabattle": seabattle(seeded), "darkchess": darkchess(seeded, gap), "kriegspiel": kriegspiel(seeded)}
        for name, record in games.items():
            print(json.dumps({"game": name, **record, "moves": " ".join(record["moves"])}, separators=(",", ":")))
