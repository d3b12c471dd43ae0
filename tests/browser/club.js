/** @import { TestContext } from "node:test" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TURNPOST } from "./rig.js";

const PATIENCE_MS = 30_000;

/**
 * Runs `turnpost serve` with a website and two Maildirs, until the test ends.
 * @param {TestContext} t
 */
export async function startClub(t) {
  const home = mkdtempSync(join(tmpdir(), "turnpost-club-"));
  const host = `127.0.0.1:${await freePort()}`;
  for (const folder of ["in/tmp", "in/new", "in/cur", "out/new"]) mkdirSync(join(home, folder), { recursive: true });
  const config = `address = "games@example.test"
    inbound = { kind = "maildir", path = "in" }
    outbound = { kind = "maildir", path = "out" }
    web = { listen = "${host}", url = "http://${host}", requests_per_minute = 100000 }
    limits = { unproven_per_day = 10000 }`;
  writeFileSync(join(home, "turnpost.toml"), config);
  const server = spawn(TURNPOST, ["serve", "--config", join(home, "turnpost.toml")], { stdio: "ignore" });
  const exited = once(server, "exit");
  t.after(async () => {
    server.kill("SIGINT");
    await exited;
    rmSync(home, { recursive: true });
  });
  const club = new Club(home, `http://${host}`);
  await eventually("the website", () => fetch(club.url).catch(() => undefined));
  return club;
}

export class Club {
  /** The header fields of each letter so far, by its file. @type {Map<string, Map<string, string>>} */
  #letters = new Map();

  /** @param {string} home @param {string} url */
  constructor(home, url) {
    this.home = home;
    this.url = url;
  }

  /** @param {string} from @param {string} subject */
  mail(from, subject) {
    const name = crypto.randomUUID();
    const head = `From: ${from}\r\nTo: games@example.test\r\nMessage-ID: <${name}@example.test>\r\nSubject: ${subject}`;
    writeFileSync(join(this.home, "in/tmp", name), `${head}\r\n\r\n`);
    renameSync(join(this.home, "in/tmp", name), join(this.home, "in/new", name));
  }

  /**
   * Waits for a letter to this address, or to one of these, and gives its header fields.
   * @param {string | string[]} to
   * @param {(fields: Map<string, string>) => unknown} fits
   */
  letter(to, fits) {
    return eventually(`a letter to ${to}`, () => {
      for (const name of readdirSync(join(this.home, "out/new")).filter((name) => !this.#letters.has(name))) {
        this.#letters.set(name, fieldsOf(readFileSync(join(this.home, "out/new", name), "latin1")));
      }
      return [...this.#letters.values()].find((fields) => [to].flat().includes(recipient(fields)) && fits(fields));
    });
  }

  /** The first link to the board to tap that this address gets. @param {string} to */
  async link(to) {
    return (await this.letter(to, (fields) => fields.has("X-Turnpost-Play"))).get("X-Turnpost-Play") ?? "";
  }
}

/** @param {Map<string, string>} fields */
function recipient(fields) {
  return fields.get("To")?.replace(/.*<|>.*/g, "") ?? "";
}

/** @param {string} mail */
function fieldsOf(mail) {
  const head = mail
    .split(/\r?\n\r?\n/, 1)
    .join("")
    .replace(/\r?\n\s+/g, " ");
  return new Map([...head.matchAll(/^([\w-]+):\s*(.*)$/gm)].map(([, name = "", value = ""]) => [name, value]));
}

/** @template T @param {string} what @param {() => T | undefined | Promise<T | undefined>} look */
export async function eventually(what, look) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(20)) {
    const found = await look();
    if (found !== undefined) return found;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const address = probe.address();
  await once(probe.close(), "close");
  return typeof address === "object" ? address?.port : undefined;
}
