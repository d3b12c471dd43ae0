/** @import { Draft } from "./memory.js" */
/** @import { Mail } from "./post.js" */
import { Composer } from "./composer.js";
import { copy, fill, find, part } from "./dom.js";
import { MailList } from "./list.js";
import { announceChange, drafts, isUnread, keyOf, places, read } from "./memory.js";
import { boardOf, fromLink, gistOf, kindOf, nameOf, PEOPLE, SERVER, send, topicOf } from "./post.js";
import { Reader } from "./reader.js";
import { welcome } from "./welcome.js";
import { say } from "./words.js";

/** One person's mail client. */
export class Pane {
  root = copy("pane");
  tab = copy("tab");
  #people = find(this.root, ".owner", HTMLSelectElement);
  #notice = part(this.root, ".notice");
  #list;
  #reader;
  #composer;
  #mails;
  #awaitsAnswer = false;

  /**
   * @param {number} seat
   * @param {Mail[]} mails Everyone's mail, which grows as more arrives.
   */
  constructor(seat, mails) {
    this.root.id = `pane-${seat}`;
    this.#mails = mails;
    this.#list = new MailList(part(this.root, ".list"), (mail) => this.#choose(mail));
    this.#reader = new Reader(part(this.root, ".reader"), this.root.id);
    this.#composer = new Composer(
      find(this.root, "form", HTMLFormElement),
      (draft) => this.#send(draft),
      () => this.#reader.mail || this.#open(this.#inbox.at(-1)),
    );
    this.#people.addEventListener("change", () => {
      this.#signIn(this.#people.value);
      this.#open(this.#inbox.at(-1));
    });
    part(this.root, ".write").addEventListener("click", () => {
      this.#choose(undefined);
      if (this.#composer.holdsDraft) this.#composer.focus();
      else this.#composer.write({ to: SERVER, subject: "", text: "" });
    });
    part(this.root, ".show-list").addEventListener("click", () => this.#showList(!this.root.matches(".listing")));

    const { owner = PEOPLE[seat] ?? "", open } = places.get(this.root.id) ?? {};
    this.#addPeople([...PEOPLE, ...recipientsOf(mails), owner]);
    this.#signIn(owner);
    const wasWriting = !open && drafts.get(owner) !== undefined;
    this.#open(wasWriting ? undefined : (mails.find((mail) => keyOf(mail) === open) ?? this.#inbox.at(-1)));
  }

  get owner() {
    return this.#people.value;
  }

  /** @param {Mail[]} mails Those that have just arrived. */
  receive(mails) {
    this.#addPeople(recipientsOf(mails));
    this.#list.add(mails, this.owner);
    const mine = mails.filter(({ to }) => to === this.owner);
    const newest = mine.at(-1);
    if (!newest) return;
    const mail = `${topicOf(newest)}. ${gistOf(newest)}`;
    fill(this.root, { ".announcement": say("new_mail", { who: nameOf(newest.to), mail }) });
    const next = this.#successor(mine);
    if (next) this.#open(next);
    // After a first mail there is nothing to reply to, so the keyboard has had nowhere to be.
    const focus = document.activeElement;
    if (this.#awaitsAnswer && (focus === document.body || !focus?.checkVisibility())) this.#composer.focus();
    this.#awaitsAnswer = false;
  }

  /** @param {string} link A `mailto:` link of the open mail. */
  follow(link) {
    const alternatives = this.#reader.links.map((offered) => fromLink(offered).text);
    this.#composer.write(fromLink(link), alternatives);
  }

  /**
   * Brings the draft, and the marks of what is open and what is unread, up to date.
   * @param {string[]} owners The people who have a pane.
   */
  refresh(owners) {
    const open = this.#reader.mail;
    const isAnswerable = open?.to === this.owner;
    this.root.classList.toggle("reading", open !== undefined);
    this.root.classList.toggle("answerable", isAnswerable);
    if (isAnswerable && this.#reader.isInSight && isUnread(open)) read.set(keyOf(open), true);
    // A mail that the owner sent takes no reply, and the draft under its key is the recipient's.
    this.#composer.show(isAnswerable ? keyOf(open) : open ? "" : this.owner);
    this.#list.mark(open, this.owner);

    const unread = this.#inbox.filter(isUnread);
    fill(this.tab, { ".unread": unread.length ? String(unread.length) : "" });
    const isUnattended = (/** @type {Mail} */ mail) => mail.event && !owners.includes(mail.to) && isUnread(mail);
    this.#pointTo(unread.length ? unread : this.#mails.filter(isUnattended));
  }

  get #inbox() {
    return this.#mails.filter(({ to }) => to === this.owner);
  }

  /**
   * The new mail that takes the place of the open one, if any. Nobody is taken away from a draft, from an older mail
   * that they went back to, or from one board to another while they think about a move.
   * @param {Mail[]} arrived
   */
  #successor(arrived) {
    if (this.#composer.holdsDraft) return undefined;
    const open = this.#reader.mail;
    if (!open) return arrived.at(-1);
    const board = boardOf(open);
    const isRelated = (/** @type {Mail} */ mail) => !board || boardOf(mail) === board;
    if (this.#awaitsAnswer) return arrived.findLast(isRelated) ?? arrived.at(-1);
    const wentBack = this.#inbox.some((mail) => mail.id > open.id && isRelated(mail) && !isUnread(mail));
    return wentBack ? undefined : arrived.findLast(isRelated);
  }

  /**
   * Shows a notice that leads to the newest of these mails.
   * @param {Mail[]} unread
   */
  #pointTo(unread) {
    const mail = unread.at(-1);
    this.#notice.hidden = !mail;
    if (!mail) return;
    const count = unread.filter(({ to }) => to === mail.to).length;
    fill(this.#notice, {
      strong: say(mail.to === this.owner ? "unread" : "unread_for", { count, who: nameOf(mail.to) }),
      span: `${kindOf(mail)} · ${topicOf(mail)}`,
    });
    this.#notice.onclick = () => {
      if (mail.to !== this.owner) this.#signIn(mail.to);
      this.#choose(mail);
    };
  }

  /** @param {string[]} addresses */
  #addPeople(addresses) {
    for (const address of addresses) {
      if (![...this.#people.options].some(({ value }) => value === address)) this.#people.append(new Option(address));
    }
  }

  /** @param {string} owner */
  #signIn(owner) {
    const name = nameOf(owner);
    this.#people.value = owner;
    this.#awaitsAnswer = false;
    this.root.setAttribute("aria-label", name);
    fill(this.root, { ".avatar": name.charAt(0) });
    fill(this.tab, { ".name": name });
    welcome(part(this.root, ".welcome"), owner, (subject) => this.#composer.write({ to: SERVER, subject, text: "" }));
    this.#list.clear();
    this.#list.add(this.#mails, owner);
  }

  /**
   * Opens what the user asked for, which an answer that is still to come then leaves in place.
   * @param {Mail | undefined} mail
   */
  #choose(mail) {
    this.#awaitsAnswer = false;
    this.#open(mail);
    this.#showList(false);
  }

  /** @param {Mail | undefined} mail */
  #open(mail) {
    this.#reader.show(mail);
    places.set(this.root.id, { owner: this.owner, open: mail && keyOf(mail) });
  }

  /**
   * In a small pane the list takes the place of the mail.
   * @param {boolean} isShown
   */
  #showList(isShown) {
    const button = part(this.root, ".show-list");
    if (this.root.matches(".listing")) button.focus();
    this.root.classList.toggle("listing", isShown);
    button.setAttribute("aria-expanded", String(isShown));
    announceChange();
  }

  /** @param {Draft} draft */
  async #send({ text, heading }) {
    const open = this.#reader.mail;
    const mail = heading ? { ...heading, text } : open && { answers: open.id, text };
    if (!mail) return say("nothing_open");
    this.#awaitsAnswer = true;
    const problem = await send(this.owner, mail);
    if (problem) this.#awaitsAnswer = false;
    return problem;
  }
}

/**
 * The people whom Turnpost wrote to.
 * @param {Mail[]} mails
 */
const recipientsOf = (mails) => mails.filter(({ event }) => event).map(({ to }) => to);
