import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./rig.js";

const ATAXX = "Ataxx Board 101";
const CHESS = "Chess Board 101";

test("a draft stays with its mail, and is played on that board only", async (t) => {
  const { faults, alice, bob } = await open(t);
  await alice.write("ataxx challenge bob@example.org");
  await alice.reads("confirm", ATAXX);
  await alice.message.fill("b6");
  await alice.write("chess challenge bob@example.org");
  await alice.reads("confirm", CHESS);
  assert.equal(await alice.message.inputValue(), "");
  await alice.message.fill("e4");

  await alice.entry("confirm", ATAXX).click();
  assert.equal(await alice.message.inputValue(), "b6");
  await alice.press("Send");
  await bob.reads("invitation", ATAXX);
  await alice.reads("receipt", ATAXX);
  await alice.entry("confirm", CHESS).click();
  assert.equal(await alice.message.inputValue(), "e4");
  await alice.list.getByRole("button", { name: /Draft/ }).filter({ hasText: ATAXX }).waitFor({ state: "detached" });
  assert.equal(await alice.list.getByRole("button", { name: /Draft/ }).count(), 1);
  assert.deepEqual(faults, []);
});

test("tapping a move keeps the comment, and replaces the move before it", async (t) => {
  const { alice, bob } = await open(t);
  await alice.write("ataxx challenge bob@example.org");
  await alice.reads("confirm");
  await alice.message.fill("B6\nGood luck");
  await alice.tap("f2");
  assert.equal(await alice.message.inputValue(), "f2\nGood luck");
  await alice.message.focus();
  await alice.tap("a7c7");
  assert.equal(await alice.message.inputValue(), "a7c7\nGood luck");
  await alice.press("Send");
  await bob.mail.getByText("Good luck").waitFor();
  await bob.press("Source");
  await bob.pane.getByText("X-Turnpost-Last-Move: a7c7").waitFor();
});

test("Enter leads to the next field or line, Escape erases nothing, and Ctrl+Enter sends", async (t) => {
  const { page, alice, bob } = await open(t);
  await alice.press("Write");
  await alice.pane.getByLabel("To", { exact: true }).fill("bob@example.org");
  await page.keyboard.type("\nLunch\nOne\nTwo");
  await page.keyboard.press("Escape");
  assert.equal(await alice.pane.getByLabel("Subject").inputValue(), "Lunch");
  assert.equal(await alice.message.inputValue(), "One\nTwo");
  await page.keyboard.press("Control+Enter");
  assert.equal(await bob.pane.locator("pre").textContent(), "One\nTwo\n");
  assert.equal(await bob.list.getByRole("listitem").count(), 1);
});
