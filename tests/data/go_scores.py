"""Makes go-scores.jsonl: GNU Go plays itself to two passes, then names the dead stones and the score.

Usage: python3 go_scores.py FIRST_SEED SIZE:GAMES[:SLIPS]... > go-scores.jsonl

SLIPS is the percentage of moves made at random near the last one, which leaves dead groups as beginners' games do.
"""

import json
import random
import subprocess
import sys

COLUMNS = "abcdefghjklmnopqrst"


def distance(one: str, other: str) -> int:
    return max(abs(COLUMNS.index(one[0]) - COLUMNS.index(other[0])), abs(int(one[1:]) - int(other[1:])))


def game(size: int, seed: int, slips: int = 0) -> dict[str, object]:
    rules = ["--chinese-rules", "--positional-superko", "--never-resign"]
    command = ["gnugo", "--mode=gtp", *rules, "--level=1", f"--seed={seed}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:

        def ask(line: str) -> str:
            assert engine.stdin and engine.stdout
            print(line, file=engine.stdin, flush=True)
            return " ".join("".join(iter(engine.stdout.readline, "\n")).removeprefix("=").split())

        ask(f"boardsize {size}")
        ask("komi 7.5")
        # Left to itself, GNU Go plays much the same game every time.
        inner = [f"{column}{row}" for column in COLUMNS[2 : size - 2] for row in range(3, size - 1)]
        chance = random.Random(seed)
        moves = chance.sample(inner, 4)
        for colour, point in zip("bwbw", moves):
            ask(f"play {colour} {point}")
        while moves[-2:] != ["pass", "pass"]:
            colour = "bw"[len(moves) % 2]
            near = []
            if chance.randrange(100) < slips and "pass" not in moves[-2:]:
                near = [point for point in ask(f"all_legal {colour}").lower().split() if distance(point, moves[-1]) <= 2]
            if near:
                moves.append(chance.choice(near))
                ask(f"play {colour} {moves[-1]}")
            else:
                moves.append(ask(f"genmove {colour}").lower())
        ask("level 10")
        dead = ask("final_status_list dead").lower()
        return {"size": size, "moves": ",".join(moves), "dead": dead, "score": ask("final_score")}


if __name__ == "__main__":
    for batch in sys.argv[2:]:
        size, games, *slips = map(int, batch.split(":"))
        for number in range(games):
            print(json.dumps(game(size, int(sys.argv[1]) + number, *slips)), flush=True)
