import assert from "node:assert/strict";
import { test } from "node:test";
import { open, Person } from "./rig.js";

test("mail that does not open by itself is pointed out, with its board", async (t) => {
  const { page, alice, bob } = await open(t);
  await alice.write("ataxx challenge bob@example.org");
  await alice.reads("confirm");
  await alice.reply("b6");
  await bob.reads("invitation", "Ataxx Board 101");
  await alice.reads("receipt");

  // Bob is looking at one board when he hears of another.
  await alice.write("chess challenge bob@example.org");
  await alice.reads("confirm", "Chess Board 101");
  await alice.reply("e4");
  await alice.reads("receipt", "Chess Board 101");
  await bob.notice.filter({ hasText: "Chess Board 101" }).waitFor();
  await bob.reads("invitation", "Ataxx Board 101");
  assert.match(await page.title(), /^\(1\) /);
  await bob.notice.click();
  await bob.reads("invitation", "Chess Board 101");
  assert.equal(await bob.notice.count(), 0);

  // Alice is writing when his move comes.
  await alice.message.fill("Take your time");
  await bob.reply("e5");
  await alice.notice.filter({ hasText: "Your turn" }).waitFor();
  assert.equal(await alice.message.inputValue(), "Take your time");
});

test("mail for someone without a pane is pointed out", async (t) => {
  const { page, alice, bob } = await open(t);
  await alice.write("ataxx challenge carol@example.org");
  await alice.reads("confirm");
  await alice.reply("b6");
  await bob.notice.filter({ hasText: "for Carol" }).click();
  await new Person(page, "Carol").reads("invitation");
});

test("a phone held sideways shows the whole board, with the reply box beside it", async (t) => {
  const { page, alice } = await open(t, { width: 844, height: 390 });
  await alice.write("chess challenge bob@example.org");
  await alice.reads("confirm");
  for (const screen of [
    { width: 844, height: 390 },
    { width: 667, height: 375 },
    { width: 568, height: 260 },
  ]) {
    await page.setViewportSize(screen);
    await page.waitForFunction(() => {
      const frame = document.querySelector("iframe");
      const picture = frame?.contentDocument?.querySelector("img")?.getBoundingClientRect();
      if (!frame?.checkVisibility({ visibilityProperty: true }) || !picture?.height) return false;
      const { top, bottom, height } = frame.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight && picture.top > -1 && picture.bottom < height + 1;
    });
    const [board, box] = [await alice.board.boundingBox(), await alice.message.boundingBox()];
    assert.ok(board && board.height >= 0.75 * screen.height, `the board is ${board?.height} of ${screen.height} high`);
    assert.ok(box && box.x >= board.x + board.width && box.y + box.height <= screen.height, "the box is out of place");
  }
});
