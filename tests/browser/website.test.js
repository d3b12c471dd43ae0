// The public pages, as `turnpost demo` serves them. With SCREENSHOTS set to a folder, each page is also saved there.
/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { assertAccessible, DESKTOP, device, PHONE } from "./device.js";
import { Member, OPERA_GAME, play } from "./members.js";
import { open, startDemo } from "./rig.js";

const PAGES = {
  front: "/",
  game: "/chess",
  boards: "/chess/finished",
  ratings: "/chess/ratings",
  ladder: "/chess/ladder",
  replay: "/chess/101?ply=31",
  "in-play": "/go/101",
  player: "/players/alice",
  tournaments: "/tournaments",
  entries: "/tournaments/spring",
  crosstable: "/tournaments/warm-up",
  bracket: "/tournaments/autumn",
  help: "/help/commands",
  missing: "/chess/999",
};

/**
 * A demo with rated games, a ladder, tournaments and a board in play.
 * @param {TestContext} t
 */
async function busyClub(t) {
  const { url: inbox } = await startDemo(t);
  const site = (await fetch(`${inbox}website`)).url.replace(/\/$/, "");
  const [alice, bob] = [new Member(inbox, "alice"), new Member(inbox, "bob")];
  await play(alice, bob, "chess", OPERA_GAME);
  await play(alice, bob, "chess", ["f3", "e5", "g4", "Qh4#"]);
  for (const [member, command] of /** @type {const} */ ([
    [alice, "chess ladder join"],
    [bob, "chess ladder join"],
    [alice, "chess tournament spring\ntournament spring join"],
    [bob, "gomoku tournament autumn bot1 bot2 alice -format=knockout\ntournament autumn join\ntournament autumn start"],
  ])) {
    await member.reply(command);
    await member.reads("info");
  }
  await alice.write("go challenge bob@example.org");
  await alice.reads("confirm");
  await alice.reply("d4");
  let invitation = await bob.reads("invitation");
  while (!invitation.subject.startsWith("Go ")) invitation = await bob.reads("invitation");
  await bob.reply("q16");
  await alice.reads("turn");
  while ((await (await fetch(`${site}/api/tournaments/warm-up`)).json()).state !== "finished") await sleep(200);
  return { site, inbox };
}

/**
 * A device on which a request to any other host fails the test.
 * @param {TestContext} t
 * @param {string[]} hosts
 * @param {BrowserContextOptions} options
 */
async function visitor(t, hosts, options) {
  const page = await device(t, { baseURL: hosts[0], ...options });
  /** @type {string[]} */
  const strays = [];
  page.on("request", (request) => hosts.some((host) => request.url().startsWith(host)) || strays.push(request.url()));
  t.after(() => assert.deepEqual(strays, []));
  return page;
}

/** Saves the page in both themes. @param {Page} page @param {string} name */
async function photograph(page, name) {
  if (!process.env.SCREENSHOTS) return;
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await page.emulateMedia({ colorScheme });
    const path = join(process.env.SCREENSHOTS, `${name}-${page.viewportSize()?.width}-${colorScheme}.png`);
    await page.screenshot({ path, fullPage: name !== "help" });
  }
}

/** @param {Page} page @param {number} ply */
const showsPly = (page, ply) => page.waitForURL((url) => url.searchParams.get("ply") === String(ply));

test("the website", async (t) => {
  const { site, inbox } = await busyClub(t);

  for (const [name, path] of Object.entries(PAGES)) {
    await t.test(`${path} is accessible and fits, dark on a phone and light on a desktop`, async (t) => {
      const page = await visitor(t, [site], { viewport: PHONE.viewport, colorScheme: "dark" });
      assert.equal((await page.goto(path))?.status(), name === "missing" ? 404 : 200);
      await assertAccessible(page);
      await photograph(page, name);
      await page.setViewportSize(DESKTOP.viewport);
      await page.emulateMedia({ colorScheme: "light" });
      await assertAccessible(page);
      await photograph(page, name);
    });
  }

  await t.test("a game is replayed by keys, swipes and its list of moves", async (t) => {
    const page = await visitor(t, [site], { viewport: PHONE.viewport });
    await page.goto("/chess/101");
    const [board, current] = [page.getByRole("img", { name: /^The board/ }), page.locator("[aria-current=step]")];
    await page.keyboard.press("Home");
    await showsPly(page, 0);
    assert.equal(await board.getAttribute("aria-label"), "The board at the start");
    await page.keyboard.press("ArrowRight");
    await showsPly(page, 1);
    await page.locator("#position").hover({ position: { x: 250, y: 100 } });
    await page.mouse.down();
    await page.locator("#position").hover({ position: { x: 50, y: 100 } });
    await page.mouse.up();
    await showsPly(page, 2);
    assert.match(await current.innerText(), /e5/);
    await page.getByRole("link", { name: "Qb8+" }).click();
    await showsPly(page, 31);
    const stepped = await board.innerHTML();
    await page.reload();
    assert.equal(await board.innerHTML(), stepped);
  });

  await t.test("the replay works without JavaScript", async (t) => {
    const page = await visitor(t, [site], { javaScriptEnabled: false });
    await page.goto("/chess/101");
    await page.getByRole("link", { name: "One move back" }).click();
    await showsPly(page, OPERA_GAME.length - 1);
    assert.match(await page.locator("[aria-current=step]").innerText(), /Nxb8/);
  });

  await t.test("the front page writes a challenge, which the demo opens in the practice inbox", async (t) => {
    const page = await visitor(t, [site, inbox], {});
    await page.goto("/");
    await page.getByRole("combobox", { name: "Game" }).selectOption("hex");
    await page.getByLabel("Opponent").fill("carol+games@example.org");
    await page.getByRole("link", { name: "Open in my mail app" }).click();
    const subject = page.getByRole("region", { name: "Alice" }).getByLabel("Subject");
    await subject.waitFor();
    assert.equal(await subject.inputValue(), "hex challenge carol+games@example.org");
  });
});

test("a mail in the demo leads to its board on the website, and a move there is answered by mail", async (t) => {
  const { page, alice, bob } = await open(t);
  await alice.write("chess challenge bob@example.org");
  await alice.reads("confirm");
  await alice.reply("e4");
  await bob.reads("invitation");
  const [board] = await Promise.all([page.waitForEvent("popup"), bob.board.click()]);
  await board.waitForURL(/\/play\//);
  assert.ok((await board.request.post(board.url(), { form: { move: "e5" } })).ok());
  await alice.entry("turn", "Chess Board 101").waitFor();
});
