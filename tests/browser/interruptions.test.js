/** @import { Page } from "playwright-core" */
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, Person, startDemo } from "./rig.js";

const ATAXX = "Ataxx Board 101";
const CHESS = "Chess Board 101";

test("a reload keeps who was chosen, what was open and read, and the drafts", async (t) => {
  const { page, faults, alice, bob } = await open(t);
  const carol = new Person(page, "Carol");
  await bob.pane.getByLabel("Inbox of").selectOption("carol@example.org");
  await carol.press("Write");
  await carol.pane.getByLabel("Subject").fill("half a thou");
  await alice.write("ataxx challenge carol@example.org");
  await alice.reads("confirm");
  await alice.reply("b6");
  await alice.reads("receipt");
  await carol.notice.waitFor();
  await alice.entry("confirm", ATAXX).click();
  await alice.message.fill("On second thoughts");

  await page.reload();
  await alice.reads("confirm");
  assert.equal(await alice.message.inputValue(), "On second thoughts");
  assert.equal(await alice.notice.count(), 0);
  assert.equal(await carol.pane.getByLabel("Subject").inputValue(), "half a thou");
  await carol.notice.click();
  await carol.reads("invitation");
  await carol.press("Write");
  assert.equal(await carol.pane.getByLabel("Subject").inputValue(), "half a thou");
  assert.deepEqual(faults, []);
});

/** @param {Page} page */
const warningOf = (page) => page.getByRole("alert").filter({ hasText: "keeps trying" });

test("the page outlasts a lost connection, and a draft a failed send", async (t) => {
  const { page, faults, alice } = await open(t);
  await alice.pane.waitFor();
  await page.route(/\/mails\?/, (route) => route.abort(), { times: 1 });
  await alice.write("ataxx challenge bot");
  await alice.reads("confirm");
  assert.equal(await warningOf(page).count(), 0);

  // The poll that is already waiting still gets through, and the next does not.
  await page.route(/\/mails[/?]/, (route) => route.abort());
  await alice.reply("b6");
  await warningOf(page).waitFor();
  await page.unrouteAll();
  await warningOf(page).waitFor({ state: "detached" });
  await alice.reads("turn");

  await page.route(/\/mails$/, (route) => route.abort(), { times: 1 });
  await alice.reply("resign");
  await alice.pane.getByText("Your draft is kept").waitFor();
  assert.equal(await alice.message.inputValue(), "resign");
  assert.equal(await alice.list.locator('[data-event="sent"]').count(), 2);
  assert.deepEqual(faults, []);
});

test("a new demo at the same address inherits no mail and no reply", async (t) => {
  const { demo, page, alice } = await open(t);
  await alice.write("ataxx challenge bot");
  await alice.reads("confirm");
  await alice.message.fill("b6");
  await demo.stop();
  await warningOf(page).waitFor();
  await Promise.all([page.waitForEvent("load"), startDemo(t, "--port", new URL(demo.url).port)]);
  await alice.write("chess challenge bot");
  await alice.reads("confirm", CHESS);
  assert.equal(await alice.message.inputValue(), "");
  assert.equal(await alice.entry("confirm", ATAXX).count(), 0);
});
