// The board to tap. It knows no rules: each touch goes to the server, which draws the page that follows from it.

import { makeTabStop, places, steer } from "./play-keys.js";
import { ask, fact, send, show } from "./play-page.js";

/** The first look for an answer is soon, since a computer player is quick. Each wait is then a little longer. */
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3_000;
const DRAG_PX = 12;

let work = Promise.resolve();
let jobs = 0;
let wait = FIRST_WAIT_MS;
let timer = 0;
/** Where the mouse went down on the board. @type {PointerEvent | undefined} */
let pressed;

/** Jobs run in order, so a quick second touch waits for the board that the first one brings. @param {() => unknown} job */
function enqueue(job) {
  const page = document.querySelector(".play");
  const offline = document.getElementById("offline");
  jobs += 1;
  page?.setAttribute("aria-busy", "true");
  work = work.then(job).then(
    () => void offline?.toggleAttribute("hidden", true),
    () => void offline?.toggleAttribute("hidden", false),
  );
  work = work.then(() => {
    jobs -= 1;
    page?.setAttribute("aria-busy", String(jobs > 0));
  });
}

/** Touches something. Touching nothing lets go of what was picked. @param {Element | null | undefined} target */
async function touch(target) {
  const id = target?.getAttribute("data-touch");
  if (id) {
    target?.classList.add("pressed");
    await show(`${fact("query")}&tap=${encodeURIComponent(id)}`).finally(() => target?.classList.remove("pressed"));
  } else if (fact("query") !== fact("clear")) {
    await show(fact("clear"));
  }
}

/** @param {MouseEvent} event */
function touchAt({ pageX, pageY }) {
  enqueue(() => touch(document.elementFromPoint(pageX - scrollX, pageY - scrollY)));
}

/** Looks now and then for a change at the board. @param {number} delay */
function watch(delay) {
  clearTimeout(timer);
  wait = Math.min(delay, LONGEST_WAIT_MS);
  if (fact("phase") === "over" || !fact("stamp")) return;
  timer = window.setTimeout(async () => {
    const response = document.hidden ? null : await ask(`${location.pathname}/stamp`).catch(() => null);
    // A link that has been revoked has no stamp, and its page says so.
    const stamp = response?.ok ? await response.text().catch(() => null) : response?.status === 404 ? "" : null;
    if (stamp !== null && stamp !== fact("stamp") && jobs === 0) enqueue(() => show(fact("query")));
    watch(wait * 1.25);
  }, wait);
}

/** @param {Event} event @param {string} selector */
function within(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

// A mouse picks a piece up when it goes down, so that the piece can be dragged. A finger must be free to scroll.
document.addEventListener("pointerdown", (event) => {
  pressed = event.pointerType === "mouse" && event.button === 0 && within(event, ".play-board") ? event : undefined;
  if (pressed) touchAt(event);
});

document.addEventListener("pointerup", (event) => {
  const isDrag = pressed && Math.hypot(event.pageX - pressed.pageX, event.pageY - pressed.pageY) > DRAG_PX;
  if (!isDrag) return;
  enqueue(() => {
    const target = document.elementFromPoint(event.clientX, event.clientY);
    return target?.matches("[role=button]:not(.picked)") && touch(target);
  });
});

document.addEventListener("click", (event) => {
  const [button, query] = [within(event, "button[data-touch]"), within(event, "[data-go]")?.getAttribute("data-go")];
  // The second half of a double click must not confirm what the first half chose.
  if (event.detail > 1 && within(event, "#send")) event.preventDefault();
  else if (button) enqueue(() => button.isConnected && touch(button));
  else if (query) enqueue(() => show(query));
  // A screen reader clicks an element, and not a point.
  else if (event.detail === 0 && within(event, ".overlay rect")) enqueue(() => touch(within(event, "rect")));
  else if (within(event, ".play-board") && !pressed) touchAt(event);
  pressed = undefined;
});

document.addEventListener("keydown", (event) => {
  const place = within(event, ".overlay rect");
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") {
    document.getElementById("back")?.click();
  } else if (place && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    if (!event.repeat) enqueue(() => place.isConnected && touch(place));
  } else if (place && steer(place, event.key)) {
    event.preventDefault();
  } else if (event.repeat && within(event, "#send")) {
    // The key that made the move must not confirm it too.
    event.preventDefault();
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  const body = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
  // If an earlier job has replaced the button, what it said may no longer hold.
  enqueue(async () => {
    if (!submitter?.isConnected) return;
    await send(body);
    watch(FIRST_WAIT_MS);
  });
});

document.addEventListener("visibilitychange", () => watch(FIRST_WAIT_MS));

makeTabStop(places()[0]);
watch(FIRST_WAIT_MS);
