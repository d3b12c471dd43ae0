import { allMail, arrivals } from "./arrivals.js";
import { part } from "./dom.js";
import { changes, choices, isUnread } from "./memory.js";
import { Pane } from "./pane.js";

const TITLE = document.title;

const mails = await allMail();
const panes = [new Pane(0, mails), new Pane(1, mails)];

function refresh() {
  // A small screen shows one pane at a time.
  const front = panes.find(({ root }) => root.id === choices.get("front")) ?? panes[0];
  for (const pane of panes) {
    pane.root.classList.toggle("behind", pane !== front);
    pane.tab.setAttribute("aria-pressed", String(pane === front));
    pane.refresh(panes.map(({ owner }) => owner));
  }
  const unread = mails.filter((mail) => mail.event && isUnread(mail)).length;
  document.title = unread ? `(${unread}) ${TITLE}` : TITLE;
}

for (const pane of panes) {
  part(document, "main").append(pane.root);
  part(document, ".tabs").append(pane.tab);
  pane.tab.addEventListener("click", () => choices.set("front", pane.root.id));
}
changes.addEventListener("change", refresh);
// Either of these can bring an unread mail into sight.
document.addEventListener("visibilitychange", refresh);
addEventListener("resize", refresh);
refresh();

/** A `mailto:` link was followed, in a mail or on the website. */
function followLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", "/");
  const pane = panes.find(({ root }) => root.id === fields.get("pane"));
  if (pane) choices.set("front", pane.root.id);
  pane?.follow(fields.get("link") ?? "mailto:");
}
addEventListener("hashchange", followLink);
followLink();

for await (const arrived of arrivals(mails)) {
  for (const pane of panes) pane.receive(arrived);
  refresh();
}
// A new demo has this address, and none of the mails on the page.
location.reload();
