// The website's limits that show only on a real socket.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { startDemo } from "./rig.js";

/** @param {URL} site */
async function call(site) {
  const socket = connect(Number(site.port), site.hostname);
  await once(socket, "connect");
  /** The status of the first answer, or nothing if the server hangs up. @type {Promise<string | undefined>} */
  const status = new Promise((resolve) => {
    socket.once("data", (head) => resolve(head.toString().split(" ")[1]));
    socket.on("error", () => {}).once("close", () => resolve(undefined));
  });
  /** @param {string} line @param {string[]} fields */
  const ask = (line, fields = [], body = "") => {
    socket.write([`${line} HTTP/1.1`, `Host: ${site.host}`, "Connection: close", ...fields, "", body].join("\r\n"));
    return status;
  };
  return { ask };
}

/** @param {import("node:test").TestContext} t */
async function emptySite(t) {
  const { url } = await startDemo(t, "--empty");
  return new URL((await fetch(`${url}website`, { redirect: "manual" })).headers.get("location") ?? "");
}

test("a head or a body of over 16 KiB is refused", async (t) => {
  const site = await emptySite(t);
  const form = ["Content-Type: application/x-www-form-urlencoded"];
  for (const [size, head, body] of /** @type {const} */ ([
    [15_000, "200", "404"],
    [17_000, "431", "413"],
  ])) {
    const padding = "a".repeat(size);
    assert.equal(await (await call(site)).ask("GET /robots.txt", [`Cookie: ${padding}`]), head);
    const fields = [...form, `Content-Length: ${size + "move=".length}`];
    assert.equal(await (await call(site)).ask("POST /play/unknown", fields, `move=${padding}`), body);
  }
});

test("a visitor gets 32 connections, and another once those are closed", async (t) => {
  const site = await emptySite(t);
  const held = [];
  while (held.length < 32) held.push(await call(site));
  assert.equal(await (await call(site)).ask("GET /robots.txt"), undefined);
  for (const connection of held) assert.equal(await connection.ask("GET /robots.txt"), "200");
  assert.equal(await (await call(site)).ask("GET /robots.txt"), "200");
});
