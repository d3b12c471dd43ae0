/** @import { TestContext } from "node:test" */
/** @import { Locator, Page } from "playwright-core" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const TURNPOST = process.env.TURNPOST ?? join(import.meta.dirname, "../../target/debug/turnpost");

export const browser = await launchChromium();
after(() => browser.close());

function launchChromium() {
  const places = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find((place) => existsSync(place));
  if (!executablePath) throw new Error("Install Chromium, and put `chromium` on the PATH.");
  return chromium.launch({ executablePath });
}

/**
 * Runs `turnpost demo` until the test ends, with a directory of its own for temporary files.
 * @param {TestContext} t
 * @param {string[]} options
 */
export async function startDemo(t, ...options) {
  if (!existsSync(TURNPOST)) throw new Error(`There is no ${TURNPOST}. Run \`cargo build\`, or set TURNPOST.`);
  const temporary = mkdtempSync(join(tmpdir(), "turnpost-browser-"));
  const env = { ...process.env, TMPDIR: temporary, TURNPOST_LOG: "error" };
  const demo = spawn(TURNPOST, ["demo", ...options], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(demo, "exit");
  /** Presses Ctrl-C, and gives the exit code. */
  const stop = async () => {
    demo.kill("SIGINT");
    return (await exited)[0];
  };
  t.after(async () => {
    await stop();
    rmSync(temporary, { recursive: true });
  });
  for await (const line of createInterface(demo.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (url) return { url, temporary, stop };
  }
  throw new Error("The demo printed no address.");
}

/**
 * A fresh demo in a fresh window.
 * @param {TestContext} t
 */
export async function open(t, viewport = { width: 1400, height: 780 }) {
  const page = await browser.newPage({ viewport });
  t.after(() => page.close());
  const demo = await startDemo(t);
  /** Script errors, and requests to anywhere but the demo. @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(demo.url) || faults.push(request.url()));
  await page.goto(demo.url);
  return { demo, page, faults, alice: new Person(page, "Alice"), bob: new Person(page, "Bob") };
}

/** One side of the page, as its user sees it. */
export class Person {
  /**
   * @param {Page} page
   * @param {string} name
   */
  constructor(page, name) {
    this.pane = page.getByRole("region", { name });
    this.mail = this.pane.frameLocator("iframe");
    this.message = this.pane.getByLabel("Message");
    this.list = this.pane.getByRole("list", { name: "Mails" });
    this.notice = this.pane.getByRole("button", { name: /^\d+ unread/ });
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.pane.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} subject */
  async write(subject) {
    await this.press("Write");
    await this.pane.getByLabel("Subject").fill(subject);
    await this.press("Send");
  }

  /** @param {string} text */
  async reply(text) {
    await this.message.fill(text);
    await this.press("Send");
  }

  /** @param {string} move */
  async tap(move) {
    await this.mail.getByRole("link", { name: move, exact: true }).click();
    await this.pane.getByRole("button", { name: "Send" }).and(this.pane.locator(":focus")).waitFor();
  }

  /**
   * The newest mail in the list that is of this kind and about this board.
   * @param {string} event
   * @param {string} board
   */
  entry(event, board) {
    return this.list.locator(`[data-event="${event}"]`).filter({ hasText: board }).first().getByRole("button");
  }

  /**
   * Waits until the open mail is of this kind.
   * @param {string} event
   */
  reads(event, board = "") {
    const entry = this.pane.locator(`[data-event="${event}"] [aria-current="true"]`, { hasText: board });
    return entry.waitFor({ state: "attached" });
  }

  /** @returns {Locator} */
  get board() {
    return this.mail.getByRole("img").first();
  }
}
