// Plays the first moves of each game that the program lists, by touch alone. It knows nothing of any game.
// For a longer look at some of them: TURNPOST_GAMES=chess,go MOVES=30 node --test every-game.test.js

/** @import { Page } from "playwright-core" */
/** @import { Club } from "./club.js" */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { eventually, startClub } from "./club.js";
import { device, finger, PHONE, phase } from "./device.js";

const MOVES = Number(process.env.MOVES ?? 3);
const MOST_TOUCHES = 300;
const MOST_PLAYERS = 6;

/** The same numbers between 0 and 1 at each run. @param {string} seed */
function dice(seed) {
  let rolls = 0;
  return () => createHash("sha256").update(`${seed} ${rolls++}`).digest().readUInt16BE() / 2 ** 16;
}

/** Challenges as few players as the game allows, and gives everyone's address. @param {Club} club @param {string} game */
async function challenge(club, game) {
  for (let count = 2; count <= MOST_PLAYERS; count++) {
    const players = Array.from({ length: count }, (_, seat) => `${game}-${seat}of${count}@example.test`);
    const [challenger = "", ...others] = players;
    club.mail(challenger, `${game} challenge ${others.join(" ")}`);
    if ((await club.letter(challenger, () => true)).has("X-Turnpost-Play")) return players;
  }
  throw new Error(`No challenge to ${game} was taken.`);
}

/**
 * Touches what is on offer until there is a move, and confirms it.
 * @param {Page} page
 * @param {() => number} roll
 */
async function move(page, roll) {
  for (let touches = 0; touches < MOST_TOUCHES; touches++) {
    if (await finger(page, "#send")) {
      const [refusal] = await page.locator(".note.bad:visible, #send").allTextContents();
      // Two taps in one place made a double click, which confirms nothing.
      if (refusal?.startsWith("Play ")) continue;
      if (!refusal) return;
      // Only where players must guess what is legal may a move that was offered fail.
      assert.match(refusal, /umpire says no/);
    }
    assert.ok(await finger(page, ".overlay [role=button], .choices button", roll()), "nothing can be touched");
  }
  assert.fail("the touches make no move");
}

/** The page of a player who is to move, or null once the game is over. @param {Page[]} pages */
function nextMover(pages) {
  return eventually("a turn", async () => {
    const phases = await Promise.all(pages.map(phase));
    return phases.includes("over") ? null : pages[phases.indexOf("moving")];
  });
}

test("every game is played by touch alone, and each page shows the others' moves as they come", async (t) => {
  const club = await startClub(t);
  /** @type {{ games: { name: string }[] }} */
  const { games } = await (await fetch(`${club.url}/api`)).json();
  assert.ok(games.length > 0);
  /** @type {Page[]} */
  const phones = [];

  /** @param {string} game @param {string[]} players */
  async function play(game, players) {
    const roll = dice(game);
    let moves = 0;
    for (const [seat, address] of players.entries()) {
      phones[seat] ??= await device(t, PHONE);
      const page = phones[seat];
      await page.goto(await club.link(address));
      if ((await phase(page)) === "moving") {
        await move(page, roll);
        moves += 1;
      } else {
        assert.ok((await finger(page, ".question summary")) && (await finger(page, "[value=accept]")));
      }
    }
    for (; moves < MOVES; moves++) {
      const page = await nextMover(phones.slice(0, players.length));
      if (!page) break;
      await move(page, roll);
    }
    const hasAll = (/** @type {Map<string, string>} */ fields) => Number(fields.get("X-Turnpost-Plies")) >= moves;
    await club.letter(players, hasAll);
  }

  const chosen = games
    .map(({ name }) => name)
    .filter((name) => process.env.TURNPOST_GAMES?.split(",").includes(name) ?? true);
  const tables = await Promise.all(chosen.map(async (game) => ({ game, players: await challenge(club, game) })));
  for (const { game, players } of tables) await t.test(game, () => play(game, players));
});
