/** @import { Mail } from "./post.js" */
import { copy, part } from "./dom.js";
import { drafts, isUnread, keyOf } from "./memory.js";
import { gistOf, kindOf, topicOf } from "./post.js";
import { say } from "./words.js";

/** The mails that one person got and sent, newest first. */
export class MailList {
  #root;
  #onChoose;
  /** @type {Map<Mail, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {HTMLElement} root
   * @param {(mail: Mail) => void} onChoose
   */
  constructor(root, onChoose) {
    this.#root = root;
    this.#onChoose = onChoose;
  }

  clear() {
    this.#root.replaceChildren();
    this.#buttons.clear();
  }

  /**
   * Puts those of these mails that are the owner's at the top.
   * @param {Mail[]} mails
   * @param {string} owner
   */
  add(mails, owner) {
    for (const mail of mails.filter(({ from, to }) => [from, to].includes(owner))) {
      const isSent = mail.to !== owner;
      const entry = copy("entry", {
        ".kind": isSent ? say("sent") : kindOf(mail),
        time: new Date(mail.date ?? Date.now()).toLocaleTimeString(document.documentElement.lang, {
          timeStyle: "short",
        }),
        ".topic": topicOf(mail),
        ".gist": gistOf(mail),
      });
      entry.dataset.event = isSent ? "sent" : (mail.event ?? "");
      entry.addEventListener("click", () => this.#onChoose(mail));
      this.#buttons.set(mail, part(entry, "button"));
      this.#root.prepend(entry);
    }
  }

  /**
   * Marks the open mail, the unread ones and those with a draft.
   * @param {Mail | undefined} open
   * @param {string} owner
   */
  mark(open, owner) {
    for (const [mail, button] of this.#buttons) {
      const isNewlyOpen = mail === open && button.ariaCurrent !== "true";
      if (isNewlyOpen) button.scrollIntoView({ block: "nearest" });
      button.ariaCurrent = String(mail === open);
      button.classList.toggle("fresh", mail.to === owner && isUnread(mail));
      button.classList.toggle("drafted", mail.to === owner && drafts.get(keyOf(mail)) !== undefined);
    }
  }
}
