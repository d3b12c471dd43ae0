"""Makes test data for the games of cards and dice. Needs `pip install open_spiel cribbage-scorer`.

    python tabletop.py games 1 > tabletop-games.jsonl
    python tabletop.py counts 150 > cribbage-counts.jsonl

A larger number makes more of each.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import pyspiel
from cribbage_scorer import cribbage_scorer

RANKS = "a23456789tjqk"
BOXES = "ones twos threes fours fives sixes choice fourkind fullhouse little big yacht".split()

Step = tuple[str, str, list[int] | None]
Record = tuple[str, list[Step]]


def step(text: str, legal: Iterable[str] = (), scores: list[int] | None = None) -> Step:
    return text, " ".join(sorted(set(legal))), scores


def actions(state: Any) -> dict[str, int]:
    return {state.action_to_string(state.current_player(), action): action for action in state.legal_actions()}


def by_lot(state: Any) -> str:
    """Plays any action, and gives the last word of its name."""
    action = random.choice(state.legal_actions())
    name: str = state.action_to_string(state.current_player(), action)
    state.apply_action(action)
    return name.split()[-1].lower()


def numbers(pattern: str, state: Any) -> list[int]:
    return [int(word) for found in re.findall(pattern, str(state)) for word in found.split()]


def goofspiel() -> Record:
    """OpenSpiel plays the last round itself."""
    state, steps = pyspiel.load_game("goofspiel").new_initial_state(), []
    left = [{str(card) for card in range(1, 14)} for _ in range(3)]
    while not state.is_terminal():
        cards = [by_lot(state)]
        hands = [[str(action + 1) for action in state.legal_actions(player)] for player in (0, 1)]
        cards += [random.choice(hand) for hand in hands]
        state.apply_actions([int(bid) - 1 for bid in cards[1:]])
        scores = None if state.is_terminal() else numbers(r"Points: (.*)", state)
        steps += [step(cards[0]), step(cards[1], hands[0]), step(cards[2], hands[1], scores)]
        left = [rest - {card} for rest, card in zip(left, cards)]
    prize, first, second = (rest.pop() for rest in left)
    return "goofspiel", [*steps, step(prize), step(first, [first]), step(second, [second], numbers(r"Points: (.*)", state))]


def liarsdice() -> Record:
    """OpenSpiel's sixes are wild, so every face is turned up by one."""
    dice = random.randint(1, 5)
    state = pyspiel.load_game(f"liars_dice(numdice={dice})").new_initial_state()
    faces = "".join(str(int(by_lot(state)) % 6 + 1) for _ in range(2 * dice))
    steps = [step(f"{faces[:dice]} {faces[dice:]}")]
    while not state.is_terminal():
        named = {name: action for name, action in actions(state).items() if not name.endswith("-6")}
        legal = {"liar" if name == "Liar" else f"{name[:-2]}x{int(name[-1]) + 1}": named[name] for name in named}
        text = "liar" if "liar" in legal and random.random() < 0.3 else random.choice(list(legal)[:12])
        state.apply_action(legal[text])
        steps.append(step(text, legal, [dice - (result < 0) for result in state.returns()]))
    return f"liarsdice -dice={dice}", steps


def yacht_points(state: Any, box: str, action: int, dice: list[int]) -> int:
    """OpenSpiel is more generous in two boxes, which are scored here instead."""
    shape = Counter(dice).most_common()
    if box == "fullhouse":
        return sum(dice) if [count for _, count in shape] == [3, 2] else 0
    if box == "fourkind":
        return 4 * shape[0][0] if shape[0][1] >= 4 else 0
    return sum(numbers(r"total: (\d+)", state.child(action))) - sum(numbers(r"total: (\d+)", state))


def yacht() -> Record:
    """In OpenSpiel a player who is content rolls no dice until the boxes come up."""
    state, steps, totals = pyspiel.load_game("yacht").new_initial_state(), [], [0, 0]
    while not state.is_terminal():
        by_lot(state)
        dice, player, standing = numbers(r"Dice: (.*)", state), state.current_player(), state.clone()
        steps.append(step("".join(map(str, sorted(dice)))))
        keeps = {}
        for mask in (action for action in state.legal_actions() if 0 < action < 32):
            kept = sorted(face for place, face in enumerate(dice) if not mask >> place & 1)
            keeps["keep:" + ("".join(map(str, kept)) or "none")] = mask
        while 0 in standing.legal_actions():
            standing.apply_action(0)
        boxes = {BOXES[action - 32]: action for action in standing.legal_actions()}
        if keeps and random.random() < 0.7:
            alike = "keep:" + "".join(str(face) for face in dice if face == max(dice, key=dice.count))
            text = alike if alike in keeps and random.random() < 0.7 else random.choice(list(keeps))
            state.apply_action(keeps[text])
            steps.append(step(text, [*keeps, *boxes]))
            continue
        points = {box: yacht_points(standing, box, action, dice) for box, action in boxes.items()}
        text = max(points, key=lambda box: points[box] + 15 * random.random())
        state = standing.child(boxes[text])
        totals[player] += points[text]
        steps.append(step(text, [*keeps, *boxes], list(totals)))
    return "yacht", steps


def cribbage_move(name: str) -> str:
    return ",".join(sorted(name.lower().split()[1:], key=lambda card: (RANKS.index(card[0]), card[1])))


def cribbage() -> Record:
    """OpenSpiel's first dealer is our second side. The record stops short of a four-card flush in the crib, which
    OpenSpiel counts, and of the show that would end the game, which it counts to the end."""
    state = pyspiel.load_game("cribbage").new_initial_state()
    steps: list[Any] = []
    while True:
        dealt = [by_lot(state) for _ in range(12)]
        hands = [re.findall(rf"P{player} Hand: (.*)", str(state))[0].lower().strip() for player in (1, 0)]
        assert sorted(" ".join(hands).split()) == sorted(dealt)
        discards, plays = {}, []
        for count in range(30):
            player = state.current_player()
            if count > 2 and player < 0:
                break
            if player < 0:
                plays.append(step(by_lot(state)))
                continue
            legal = {cribbage_move(name): action for name, action in actions(state).items()}
            text = random.choice(list(legal))
            state.apply_action(legal[text])
            if count < 2:
                discards[player] = step(text, legal)
            elif text:
                plays.append(step(text, legal))
        crib = f"{discards[0][0]},{discards[1][0]}".split(",")
        if state.is_terminal() or len({card[1] for card in crib}) == 1:
            return "cribbage", steps
        plays[-1] = (*plays[-1][:2], numbers(r"Scores: (.*)", state)[::-1])
        steps += [step(" / ".join(hands)), discards[1], discards[0], *plays]


TAKE, STOCK, PASS, KNOCK = 52, 53, 54, 55
GIN = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def gin_card(card: int) -> str:
    return str(GIN.card_string(card)).lower()


def gin_discards(state: Any, taken: int | None) -> dict[str, Any]:
    """OpenSpiel lets a player give the upcard back, and play on with gin."""
    plain = {card: state.child(card) for card in state.legal_actions() if card < TAKE and card != taken}
    hand = state.hands()[state.current_player()]
    is_gin = {card: GIN.min_deadwood([held for held in hand if held != card]) == 0 for card in plain}
    ways = {gin_card(card): after for card, after in plain.items() if not is_gin[card]}
    if KNOCK in state.legal_actions():
        knocking = state.child(KNOCK)
        ways |= {f"knock:{gin_card(card)}": knocking.child(card) for card in knocking.legal_actions() if card != taken}
    return ways


def turn_ends(state: Any, player: int) -> Iterator[Any]:
    if state.is_terminal() or state.current_player() != player:
        yield state
    else:
        for action in state.legal_actions():
            yield from turn_ends(state.child(action), player)


def gin_scores(state: Any) -> list[int]:
    """Searches every way to meld and to lay off. OpenSpiel scores nothing for equal deadwood, which undercuts."""
    knocker = state.current_player()
    melded = list(turn_ends(state, knocker))
    least = min(end.deadwood()[knocker] for end in melded)
    ways = {frozenset(end.layed_melds()[knocker]): end for end in melded if end.deadwood()[knocker] == least}
    lead = int(max(min(end.returns()[knocker] for end in turn_ends(way, 1 - knocker)) for way in ways.values()))
    lead = lead or -25
    return [max(lead if player == knocker else -lead, 0) for player in (0, 1)]


def ginrummy() -> Record:
    """One hand, mostly played for the least deadwood so that somebody knocks."""
    state = pyspiel.load_game("gin_rummy").new_initial_state()
    dealt = [by_lot(state) for _ in range(21)]
    steps = [step(" / ".join(" ".join(heap) for heap in (dealt[:10], dealt[10:20], dealt[20:])))]
    care, haste = random.choice([0.5, 0.9, 1.0, 1.0]), random.choice([0.1, 1.0])
    while state.stock_size() > 2 or len(state.hands()[state.current_player()]) > 10:
        player, legal = state.current_player(), state.legal_actions()
        ways = gin_discards(state, None) if legal[0] < TAKE else {}
        if TAKE in legal:
            if state.child(TAKE).is_terminal():
                break  # OpenSpiel draws a hand in which one upcard goes back and forth.
            ways = {f"take,{text}": after for text, after in gin_discards(state.child(TAKE), state.upcard()).items()}
        draws = {text: state.child(action) for text, action in (("pass", PASS), ("stock", STOCK)) if action in legal}
        unseen = [*map(gin_card, state.hands()[player]), "drawn"] if ways and STOCK in legal else []
        listed = [*ways, *draws, *(f"stock,{card}" for card in unseen)]
        ways |= draws
        deadwood = {text: GIN.min_deadwood(after.hands()[player]) for text, after in ways.items()}
        worth = {text: deadwood[text] - 4 * (text in draws) - ("knock" in text) * (random.random() < haste) for text in ways}
        text = min(worth, key=worth.__getitem__) if random.random() < care else random.choice(list(ways))
        state = ways[text]
        if "knock" in text:
            return "ginrummy", [*steps, step(text, listed, gin_scores(state))]
        steps.append(step(text, listed))
        if state.is_terminal():
            break
        if state.is_chance_node():
            steps.append(step(by_lot(state)))
    return "ginrummy", steps


def counts() -> Iterator[tuple[str, str, int]]:
    """A hand or crib with its starter first, and a series. Few ranks or suits make the rare counts common."""
    low = random.randint(1, 9)
    ranks, suits = random.choice([(range(1, 14), "CDHS"), (range(low, low + 5), "CDHS"), (range(1, 14), "HS")])
    cards = random.sample([(rank, suit) for rank in ranks for suit in suits], 8)
    names = [RANKS[rank - 1] + suit.lower() for rank, suit in cards]
    for kind in ("hand", "crib"):
        yield kind, " ".join(names[:5]), cribbage_scorer.show_calc_score(cards[0], cards[1:5], kind == "crib")[0]
    length = random.choice([size for size in range(2, 9) if cribbage_scorer.count_cards(cards[:size]) <= 31])
    yield "play", " ".join(names[:length]), cribbage_scorer.play_score_ongoing(cards[:length])[1]


def main(what: str, amount: int) -> None:
    random.seed(1)
    for _ in range(amount):
        makers = [goofspiel] * 2 + [liarsdice] * 12 + [yacht] + [cribbage] * 3 + [ginrummy] * 8
        games = ({"setup": setup, "steps": steps} for setup, steps in (make() for make in makers))
        for line in games if what == "games" else counts():
            print(json.dumps(line, separators=(",", ":")))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
