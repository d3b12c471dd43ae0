// Fetches the page again and puts its parts in place, keeping the focus and what has been typed.

import { centre, makeTabStop, nearest, places } from "./play-keys.js";

const PATIENCE_MS = 20_000;

/** One of the facts that the server puts on the page. @param {"stamp" | "query" | "clear" | "phase"} name */
export function fact(name) {
  return document.querySelector(".play-head")?.getAttribute(`data-${name}`) ?? "";
}

/** @param {string} url @param {RequestInit} [options] */
export function ask(url, options) {
  return fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
}

/** @param {string} query */
export async function show(query) {
  await swap(await ask(`${location.pathname}?${query}`));
}

/** Sends the form. The comment is kept unless it went. @param {URLSearchParams} body */
export async function send(body) {
  const response = await ask(location.pathname, { method: "POST", body });
  const comment = document.querySelector("textarea");
  if (comment && response.redirected) comment.value = "";
  await swap(response);
}

/** @param {Response} response */
async function swap(response) {
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = fresh.title;
  if (!fresh.querySelector(".play")) {
    document.querySelector("main")?.replaceChildren(...(fresh.querySelector("main")?.children ?? []));
    return;
  }
  const said = spokenIn(document);
  const focused = document.activeElement;
  const focusedAt = focused && centre(focused);
  const typed = focused instanceof HTMLInputElement ? focused.value : "";
  fresh.getElementById("in-words")?.toggleAttribute("open", document.querySelector("#in-words[open]") !== null);
  document.getElementById("comment")?.toggleAttribute("hidden", fresh.querySelector("#comment[hidden]") !== null);
  const news = spokenIn(fresh).filter((sentence) => !said.includes(sentence));
  for (const part of fresh.querySelectorAll("[data-part]")) {
    document.querySelector(`[data-part="${part.getAttribute("data-part")}"]`)?.replaceWith(part);
  }
  document.getElementById("spoken")?.replaceChildren(news.join(" "));

  const place = makeTabStop(focusedAt ? nearest(focusedAt) : places()[0]);
  if (!focused || focused.isConnected) return;
  const same = document.getElementById(focused.id);
  if (same instanceof HTMLInputElement && !response.redirected) same.value = typed;
  const control = document.querySelector(".choices button, #back");
  const next = same ?? document.querySelector("#send.primary") ?? place ?? control;
  if (next instanceof HTMLElement || next instanceof SVGElement) next.focus({ preventScroll: true });
}

/** The sentences that a screen reader is to hear when they are new. @param {Document} page */
function spokenIn(page) {
  return [...page.querySelectorAll("[data-spoken]")].map((each) => each.textContent?.trim() ?? "");
}
