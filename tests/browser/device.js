/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import axe from "axe-core";
import { browser } from "./rig.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/**
 * A browser of its own, in which a script's error or a breach of the content security policy fails the test.
 * @param {TestContext} t
 * @param {BrowserContextOptions} options
 */
export async function device(t, options) {
  const page = await browser.newPage(options);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Waits until the page has shown the answer to all that was done. @param {Page} page */
export function settled(page) {
  return page.evaluate(async () => {
    // A tap becomes a click a moment later.
    await Reflect.get(window, "clicked");
    while (document.querySelector("[aria-busy=true]")) await new Promise((done) => setTimeout(done, 4));
  });
}

/** Whether the board's page is `moving`, `waiting` or `over`. @param {Page} page */
export function phase(page) {
  return page.evaluate(() => document.querySelector("[data-phase]")?.getAttribute("data-phase"));
}

/**
 * Puts a finger on the middle of one of the things that a selector finds, and says whether there was any.
 * @param {Page} page
 * @param {string} selector
 * @param {number} choice From 0 for the first to just under 1 for the last.
 */
export async function finger(page, selector, choice = 0) {
  const point = await page.evaluate(
    ({ selector, choice }) => {
      const found = document.querySelectorAll(selector);
      const element = found[Math.floor(choice * found.length)];
      if (!element) return undefined;
      element.scrollIntoView({ block: "nearest" });
      const clicked = new Promise((done) => addEventListener("click", () => done(null), { once: true }));
      Object.assign(window, { clicked });
      const { x, y, width, height } = element.getBoundingClientRect();
      const [across, down] = [x + width / 2, y + height / 2];
      return { across, down, isCovered: !element.contains(document.elementFromPoint(across, down)) };
    },
    { selector, choice },
  );
  if (!point) return false;
  assert.ok(!point.isCovered, `something lies over ${selector}`);
  await page.touchscreen.tap(point.across, point.down);
  await settled(page);
  return true;
}

/** Fails on anything that axe-core finds, and on a page that scrolls sideways. @param {Page} page */
export async function assertAccessible(page) {
  await page.evaluate(`window.axe || (() => { ${axe.source} })(), null`);
  /** @type {axe.Result[]} */
  const violations = await page.evaluate("axe.run().then((results) => results.violations)");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth));
}
