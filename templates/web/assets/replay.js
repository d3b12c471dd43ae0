// Steps through a game without loading the page again. The server draws each position.
import { element } from "./element.js";

const SHORTEST_SWIPE = 40;
const LOOK_FOR_NEWS_EVERY = 15_000;

const replay = element(".replay", HTMLElement);
const board = element("#position", HTMLElement);
const trouble = element("#trouble", HTMLElement);
const moves = [...replay.querySelectorAll(".moves a")];
const isTurned = new URLSearchParams(location.search).get("turned") === "true";
/** @type {Map<number, Promise<string>>} */
const positions = new Map();
let shown = Number(replay.dataset.ply);
let wanted = shown;
let isFetching = false;

/** @type {Record<string, (ply: number) => number>} */
const STEPS = { first: () => 0, previous: (ply) => ply - 1, next: (ply) => ply + 1, last: () => moves.length };
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

const within = (/** @type {number} */ ply) => Math.max(0, Math.min(moves.length, ply));
const query = (/** @type {number} */ ply, turned = isTurned) => `?ply=${ply}${turned ? "&turned=true" : ""}`;

/** @param {number} ply */
function position(ply) {
  const fetching =
    positions.get(ply) ??
    fetch(`${replay.dataset.path}/position${query(ply)}`).then((response) =>
      response.ok ? response.text() : Promise.reject(new Error(response.statusText)),
    );
  positions.set(ply, fetching);
  fetching.catch(() => positions.delete(ply));
  return fetching;
}

/**
 * While a key is held, positions that could not be fetched in time are passed over.
 * @param {number} ply
 */
async function go(ply) {
  wanted = within(ply);
  if (isFetching) return;
  isFetching = true;
  try {
    while (shown !== wanted) {
      const [from, to] = [shown, wanted];
      show(to, await position(to));
      position(within(to + Math.sign(to - from)));
    }
  } catch {
    wanted = shown;
    trouble.hidden = false;
  }
  isFetching = false;
}

/**
 * @param {number} ply
 * @param {string} html
 */
function show(ply, html) {
  shown = ply;
  board.innerHTML = html;
  trouble.hidden = true;
  for (const [name, step] of Object.entries(STEPS)) {
    const control = element(`#${name}`, HTMLAnchorElement);
    control.search = query(within(step(ply)));
    control.ariaDisabled = String(within(step(ply)) === ply);
  }
  element("#picture", HTMLAnchorElement).search = query(ply);
  document.querySelector("#turn")?.setAttribute("href", query(ply, !isTurned));
  markMove();
  const told = [moves[ply - 1]?.textContent, element(".picture", HTMLElement).ariaLabel];
  element("#announcement", HTMLElement).textContent = told.filter(Boolean).join(". ");
  try {
    history.replaceState(null, "", query(ply));
  } catch {
    // Safari refuses more than a few changes a second.
  }
}

/** Only the list scrolls, never the page. Tab stops at the current move alone, since the arrows reach the others. */
function markMove() {
  for (const [index, move] of moves.entries()) {
    move.ariaCurrent = index + 1 === shown ? "step" : null;
    move.setAttribute("tabindex", index + 1 === Math.max(shown, 1) ? "0" : "-1");
  }
  const current = moves[Math.max(shown, 1) - 1];
  const list = current?.parentElement;
  if (!(current instanceof HTMLElement) || !list) return;
  list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  if (list.contains(document.activeElement)) current.focus({ preventScroll: true });
}

/** @param {MouseEvent | KeyboardEvent} event */
const isForTheBrowser = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

replay.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const step = STEPS[link?.id ?? ""];
  const turningPoint = link?.dataset.ply;
  if (!link || isForTheBrowser(event) || !(step || turningPoint || moves.includes(link))) return;
  event.preventDefault();
  go(step ? step(wanted) : Number(turningPoint ?? moves.indexOf(link) + 1));
  if (turningPoint) board.scrollIntoView({ block: "nearest" });
});

addEventListener("keydown", (event) => {
  const step = STEPS[KEYS[event.key] ?? ""];
  if (!step || isForTheBrowser(event)) return;
  event.preventDefault();
  go(step(wanted));
});

/** @type {PointerEvent | undefined} */
let press;
board.addEventListener("pointerdown", (event) => {
  press = event.isPrimary ? event : undefined;
});
board.addEventListener("pointerup", (event) => {
  const [across, down] = press ? [event.clientX - press.clientX, event.clientY - press.clientY] : [0, 0];
  if (Math.abs(across) > Math.max(SHORTEST_SWIPE, Math.abs(down))) go(wanted - Math.sign(across));
  press = undefined;
});

/** Shows a new move, unless the reader is looking at an earlier one. */
async function lookForNews() {
  if (document.hidden || wanted < moves.length) return;
  const news = await fetch(`/api${replay.dataset.path}`).then((response) => response.json());
  if (!news.changed_at || String(news.changed_at) === replay.dataset.changed || wanted < moves.length) return;
  location.replace(`${replay.dataset.path}${isTurned ? "?turned=true" : ""}`);
}

if (replay.dataset.changed) setInterval(() => lookForNews().catch(() => {}), LOOK_FOR_NEWS_EVERY);
// At the start, and when a phone is turned, since the list then changes its height.
new ResizeObserver(markMove).observe(board);
