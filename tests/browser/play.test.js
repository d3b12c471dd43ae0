import assert from "node:assert/strict";
import { test } from "node:test";
import { startClub } from "./club.js";
import { assertAccessible, DESKTOP, device, finger, PHONE, phase, settled } from "./device.js";

test("a desktop plays by keys and by dragging, tries a line, and resigns only when it confirms", async (t) => {
  const club = await startClub(t);
  const page = await device(t, DESKTOP);
  const place = (/** @type {string} */ name) => page.getByRole("button", { name: new RegExp(`^${name}(,|$)`) });
  const press = (/** @type {string} */ key) => page.keyboard.press(key).then(() => settled(page));
  club.mail("ann@example.test", "chess challenge bot1");
  await page.goto(await club.link("ann@example.test"));

  await page.getByRole("button", { name: "Try out moves" }).click();
  for (const name of ["e2", "e4", "e7", "e5"]) await place(name).click();
  await page.getByText("e4, e5").first().waitFor();
  await page.getByRole("button", { name: "Stop trying" }).click();
  await settled(page);

  const box = await place("g1").boundingBox();
  assert.ok(box);
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x - box.width / 2, box.y - box.height * 1.5);
  await page.mouse.up();
  await page.getByRole("button", { name: "Play Nf3" }).waitFor();
  await press("Escape");
  await press("Escape");

  await page.locator(".overlay [tabindex='0']").focus();
  await press("Enter");
  await press("ArrowUp");
  await press("Enter");
  assert.match((await page.getByRole("status").textContent()) ?? "", /^Play /);
  await press("Enter");
  await page
    .getByText(/^bot1 played/)
    .first()
    .waitFor();

  await page.getByText("Resign", { exact: true }).click();
  assert.equal(await phase(page), "moving");
  await page.getByRole("button", { name: "Yes, resign" }).click();
  await page.getByRole("heading", { name: /You resigned/ }).waitFor();
});

test("a move is typed and sent with no script", async (t) => {
  const club = await startClub(t);
  const page = await device(t, { ...PHONE, javaScriptEnabled: false });
  club.mail("ann@example.test", "ataxx challenge ben@example.test");
  await page.goto(await club.link("ann@example.test"));
  for (const move of ["d4", "b6"]) {
    await page.getByLabel("type your move").fill(move);
    await page.keyboard.press("Enter");
    await page.getByText(move === "d4" ? "cannot be played" : "You played b6").waitFor();
  }
  await club.letter("ben@example.test", (fields) => fields.get("X-Turnpost-Last-Move") === "b6");
});

test("each state of the page is accessible, light and dark, and a lost connection loses nothing", async (t) => {
  const club = await startClub(t);
  const page = await device(t, PHONE);
  club.mail("ann@example.test", "amazons challenge ben@example.test");
  await page.goto(await club.link("ann@example.test"));
  await assertAccessible(page);

  await page.emulateMedia({ colorScheme: "dark" });
  for (const _ of ["queen", "square", "arrow"]) assert.ok(await finger(page, ".overlay [role=button]"));
  await page.getByLabel("Comment").fill("Good luck");
  await page.context().setOffline(true);
  await finger(page, "#send");
  assert.match((await page.getByRole("alert").textContent()) ?? "", /did not answer/);
  await assertAccessible(page);

  await page.context().setOffline(false);
  assert.equal(await page.getByLabel("Comment").inputValue(), "Good luck");
  await finger(page, "#send");
  assert.equal(await phase(page), "waiting");
  await page.setViewportSize(DESKTOP.viewport);
  await assertAccessible(page);
  await club.letter("ben@example.test", (fields) => fields.get("X-Turnpost-Plies") === "1");
});
