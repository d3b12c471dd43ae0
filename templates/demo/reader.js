/** @import { Mail } from "./post.js" */
import { fill, part } from "./dom.js";
import { choices } from "./memory.js";
import { boardOf, nameOf } from "./post.js";
import { say } from "./words.js";

/** As in sideways.css. */
const SIDEWAYS = matchMedia("(height < 500px) and (width >= 560px)");

/** Shows one mail: its HTML part, its text part or its source. */
export class Reader {
  /** @type {Mail | undefined} */
  mail;
  /** The `mailto:` links of the mail. @type {string[]} */
  links = [];
  #root;
  #content;
  #paneId;

  /**
   * @param {HTMLElement} root
   * @param {string} paneId
   */
  constructor(root, paneId) {
    this.#root = root;
    this.#content = part(root, ".content");
    this.#paneId = paneId;
    new ResizeObserver(() => this.#showBoard()).observe(this.#content);
    for (const button of root.querySelectorAll("button")) {
      button.addEventListener("click", () => {
        choices.set(`view ${paneId}`, button.value);
        this.show(this.mail);
      });
    }
  }

  get isInSight() {
    return !document.hidden && this.#content.checkVisibility();
  }

  /** @param {Mail | undefined} mail */
  show(mail) {
    this.mail = mail;
    this.links = [];
    if (!mail) return;
    const chosen = choices.get(`view ${this.#paneId}`) ?? "html";
    const view = chosen === "html" && !mail.has_html ? "text" : chosen;
    for (const button of this.#root.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(button.value === view));
      button.disabled = button.value === "html" && !mail.has_html;
    }
    fill(this.#root, {
      h2: mail.subject || say("no_subject"),
      ".between": say("from", { who: nameOf(mail.from) }),
      ".opening": openingOf(mail),
    });
    this.#content.replaceChildren(view === "html" ? this.#frame(mail) : plain(mail, view));
    part(this.#root, ".attachments").replaceChildren(...mail.attachments.map((file) => download(mail, file)));
  }

  /** @param {Mail} mail */
  #frame(mail) {
    const src = `mails/${mail.id}/html`;
    const frame = Object.assign(document.createElement("iframe"), { title: say("frame"), src });
    frame.sandbox.add("allow-same-origin", "allow-top-navigation-by-user-activation");
    frame.sandbox.add("allow-popups", "allow-popups-to-escape-sandbox");
    // Some browsers report no clicks from a frame without scripts, so each link carries itself out in the fragment.
    frame.addEventListener("load", () => {
      for (const link of frame.contentDocument?.querySelectorAll("a") ?? []) {
        // A link to the website opens beside the inbox.
        link.target = "_blank";
        if (link.protocol !== "mailto:") continue;
        this.links.push(link.href);
        link.href = `/#${new URLSearchParams({ pane: this.#paneId, link: link.href })}`;
        link.target = "_top";
      }
      frame.classList.add("ready");
      this.#showBoard();
    });
    return frame;
  }

  /** A phone held sideways has room for the board or for the words above it, but not for both. */
  #showBoard() {
    const picture = this.#content.querySelector("iframe")?.contentDocument?.querySelector("img");
    if (!picture) return;
    Object.assign(picture.style, { maxHeight: SIDEWAYS.matches ? "100vh" : "", objectFit: "contain" });
    if (SIDEWAYS.matches) picture.scrollIntoView({ block: "nearest" });
  }
}

/**
 * The words above the board, whose lines are the first to be indented.
 * @param {Mail} mail
 */
function openingOf(mail) {
  const end = mail.text.indexOf("\n\n  ");
  return boardOf(mail) && mail.event && end > 0 ? mail.text.slice(0, end) : "";
}

/**
 * @param {Mail} mail
 * @param {string} view
 */
function plain(mail, view) {
  const text = Object.assign(document.createElement("pre"), { tabIndex: 0 });
  if (view === "text") text.textContent = mail.text;
  else sourceOf(mail).then((source) => text.append(source));
  return text;
}

/** @param {Mail} mail */
const sourceOf = (mail) =>
  fetch(`mails/${mail.id}/source`)
    .then((response) => response.text())
    .catch(() => say("no_source"));

/**
 * @param {Mail} mail
 * @param {Mail["attachments"][number]} file
 */
function download(mail, file) {
  const item = document.createElement("li");
  const link = { href: `mails/${mail.id}/parts/${file.part}`, download: file.name, textContent: file.name };
  item.append(Object.assign(document.createElement("a"), link));
  return item;
}
