import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { open, Person } from "./rig.js";

test("two people play a whole game, by reply and by link", async (t) => {
  const { page, faults, alice, bob } = await open(t);
  await alice.press(/Challenge Bob/);
  await alice.press("Send");
  await alice.reads("confirm");
  await alice.reply("b6\nGood luck, <b>Bob</b>");

  await bob.reads("invitation");
  await bob.mail.getByText("Good luck, <b>Bob</b>").waitFor();
  await bob.board.evaluate((/** @type {HTMLImageElement} */ picture) => picture.decode());
  await bob.mail.getByRole("link", { name: "a1c3", exact: true }).click();
  assert.match(await bob.pane.getByLabel("To", { exact: true }).inputValue(), /^games\+\w+@turnpost\.test$/);
  await bob.press("Send");

  // Bob walks both his pieces into reach, and Alice takes them.
  for (const [player, move] of /** @type {const} */ ([
    [alice, "c5"],
    [bob, "g7e5"],
    [alice, "d4"],
  ])) {
    await player.reads("turn");
    await player.reply(move);
    await player.reads(move === "d4" ? "game-over" : "receipt");
  }
  await bob.reads("game-over");
  await bob.press("Source");
  await bob.pane.getByText("X-Turnpost-Result: win alice").waitFor();

  await alice.reply("export");
  const [download] = await Promise.all([page.waitForEvent("download"), alice.pane.getByText(/\.pgn$/).click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /\[Result "1-0"\]/);
  assert.deepEqual(faults, []);
});

test("a phone shows one inbox at a time, and says when the other has mail", async (t) => {
  const { page, alice, bob } = await open(t, { width: 360, height: 780 });
  await alice.write("ataxx challenge bob@example.org");
  await alice.reads("confirm");
  await alice.reply("b6");
  assert.equal(await bob.pane.isVisible(), false);
  await page.getByRole("button", { name: /^Bob\s*1$/ }).click();
  await bob.board.waitFor();
  for (const document of [page.locator("html"), bob.mail.locator("html")]) {
    assert.ok((await document.evaluate((root) => root.scrollWidth)) <= 360, "it scrolls sideways");
  }
  await bob.press("Text");
  await bob.pane
    .locator("pre")
    .getByText(/6 \| \.\(x\)/)
    .waitFor();
});

test("the keyboard alone starts a game against the computer", async (t) => {
  const { page, alice } = await open(t);
  await alice.pane.waitFor();
  const reached = alice.pane.getByRole("button", { name: /Play the computer/ }).and(page.locator(":focus"));
  for (let tabs = 0; tabs < 10 && !(await reached.count()); tabs++) await page.keyboard.press("Tab");
  for (const key of ["Enter", "Enter"]) await page.keyboard.press(key);
  await alice.reads("confirm");
  await alice.message.and(page.locator(":focus")).waitFor();
  await page.keyboard.type("b6");
  await page.keyboard.press("Control+Enter");
  await alice.reads("turn");
});

test("a third person's inbox can be opened, and a bad address is explained", async (t) => {
  const { page, alice, bob } = await open(t);
  await alice.press("Write");
  await alice.pane.getByLabel("To", { exact: true }).fill("games");
  await alice.press("Send");
  await alice.pane.getByText('"games" is not a mail address').waitFor();
  await alice.press("Discard");

  await alice.write("ataxx challenge erin@example.net");
  await alice.reads("confirm");
  await alice.reply("b6");
  await bob.pane.getByLabel("Inbox of").selectOption("erin@example.net");
  await new Person(page, "Erin").reads("invitation");
});

test("another site in the same browser can neither post nor read", async (t) => {
  const { demo, page, alice } = await open(t);
  const site = createServer((_, response) => response.end("Another site")).listen(0, "127.0.0.1");
  t.after(() => site.close().closeAllConnections());
  await once(site, "listening");
  await page.goto(`http://127.0.0.1:${/** @type {{port: number}} */ (site.address()).port}/`);
  const read = await page.evaluate(async (url) => {
    const draft = { from: "alice@example.org", to: "bob@example.org", subject: "From outside", text: "" };
    const post = { method: "POST", body: JSON.stringify(draft) };
    const attempts = await Promise.allSettled([
      fetch(url),
      fetch(`${url}mails`, { ...post, headers: { "Content-Type": "application/json" } }),
      fetch(`${url}mails`, { ...post, mode: "no-cors" }).then((response) => response.json()),
    ]);
    return attempts.map(({ status }) => status);
  }, demo.url);
  assert.deepEqual(read, ["rejected", "rejected", "rejected"]);

  await page.goto(demo.url);
  await alice.write("list");
  await alice.reads("info");
  assert.equal(await page.getByText("From outside").count(), 0);
});

test("Ctrl-C ends the demo and leaves nothing behind", async (t) => {
  const { demo, page } = await open(t);
  assert.equal(readdirSync(demo.temporary).length, 1);
  assert.equal(await demo.stop(), 0);
  assert.deepEqual(readdirSync(demo.temporary), []);
  await page.getByText("The demo does not answer").waitFor();
});
