"""Has GNU Go count the first 9x9 games of go-scores.jsonl by Japanese rules.

Usage: python3 go_japanese.py < go-scores.jsonl > go-japanese.jsonl
"""

import json
import subprocess
import sys

GAMES = 24


def counted(moves: str) -> dict[str, int | str]:
    plays = [f"play {'bw'[ply % 2]} {move}" for ply, move in enumerate(moves.split(","))]
    commands = ["boardsize 9", "komi 6.5", *plays, "final_status_list dead", "final_score"]
    gnugo = ["/usr/games/gnugo", "--mode", "gtp", "--japanese-rules", "--seed", "1"]
    output = subprocess.run(gnugo, input="\n".join(commands) + "\n", capture_output=True, text=True, check=True).stdout
    *_, dead, score = (" ".join(answer.split()[1:]) for answer in output.strip().split("\n\n"))
    return {"size": 9, "moves": moves, "dead": dead.lower(), "score": score}


games = [game for game in map(json.loads, sys.stdin) if game["size"] == 9 and "differs" not in game]
for game in games[:GAMES]:
    print(json.dumps(counted(game["moves"]), separators=(",", ":")), flush=True)
