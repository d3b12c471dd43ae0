/** @import { Draft } from "./memory.js" */
/** @import { NewMail } from "./post.js" */
import { fill, find, part } from "./dom.js";
import { drafts } from "./memory.js";
import { say } from "./words.js";

/** The form under a pane, which edits one draft at a time: a reply, or a new mail with a To and a Subject. */
export class Composer {
  #form;
  #to;
  #subject;
  #text;
  /** Where the draft in the form is kept. */
  #key = "";
  /** The keys of the drafts that are on their way. @type {Set<string>} */
  #sending = new Set();

  /**
   * @param {HTMLFormElement} form
   * @param {(draft: Draft) => Promise<string>} send Gives the problem, if there is one.
   * @param {() => void} onDiscard
   */
  constructor(form, send, onDiscard) {
    this.#form = form;
    this.#to = find(form, "[name=to]", HTMLInputElement);
    this.#subject = find(form, "[name=subject]", HTMLInputElement);
    this.#text = find(form, "[name=text]", HTMLTextAreaElement);

    form.addEventListener("input", () => drafts.set(this.#key, this.#typed));
    form.addEventListener("keydown", (event) => this.#onKey(event));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit(send);
    });
    part(form, ".discard").addEventListener("click", () => {
      drafts.set(this.#key, undefined);
      fill(form, { ".problem": "" });
      onDiscard();
      this.focus();
    });
  }

  get holdsDraft() {
    return this.#typed !== undefined && !this.#sending.has(this.#key);
  }

  /**
   * Puts the draft that is kept under this key into the form.
   * @param {string} key
   */
  show(key) {
    if (key !== this.#key) fill(this.#form, { ".problem": "" });
    this.#key = key;
    const { text = "", heading } = drafts.get(key) ?? {};
    this.#form.classList.toggle("new", heading !== undefined);
    setValue(this.#to, heading?.to ?? "");
    setValue(this.#subject, heading?.subject ?? "");
    setValue(this.#text, text);
    this.#text.placeholder = say(heading ? "message" : "reply_hint");
    this.#text.required = !heading;
    // What was typed now would be cleared with the draft that is on its way.
    for (const field of [this.#to, this.#subject, this.#text]) field.readOnly = this.#sending.has(key);
  }

  /**
   * Addresses the draft, and puts the mail's text above what is already typed.
   * @param {NewMail} mail
   * @param {string[]} alternatives Lines that the new text replaces, such as a move that was tapped before.
   */
  write({ to, subject, text }, alternatives = []) {
    const replaced = new Set(alternatives.map(normalised));
    const kept = this.#text.value.split("\n").filter((line) => !replaced.has(normalised(line)));
    drafts.set(this.#key, { heading: { to, subject }, text: [text, kept.join("\n")].filter(Boolean).join("\n") });
    (subject ? part(this.#form, "[type=submit]") : this.#subject).focus();
  }

  focus() {
    this.#text.focus();
  }

  /** @returns {Draft | undefined} */
  get #typed() {
    const text = this.#text.value;
    if (this.#form.matches(".new")) return { text, heading: { to: this.#to.value, subject: this.#subject.value } };
    return text ? { text } : undefined;
  }

  /**
   * A move cannot be taken back, so Enter alone only ever leads to the next line or field.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      this.#form.requestSubmit();
    } else if (event.target instanceof HTMLInputElement) {
      event.preventDefault();
      (event.target === this.#to ? this.#subject : this.#text).focus();
    }
  }

  /** @param {(draft: Draft) => Promise<string>} send */
  async #submit(send) {
    // Another mail may be open by the time that this one has gone.
    const [key, draft] = [this.#key, this.#typed];
    if (!draft || this.#sending.has(key)) return;
    this.#sending.add(key);
    this.show(key);
    const problem = await send(draft);
    this.#sending.delete(key);
    fill(this.#form, { ".problem": problem });
    drafts.set(key, problem ? draft : undefined);
    if (!problem && this.#form.contains(document.activeElement)) this.focus();
  }
}

/**
 * Leaves a field alone if it is right, since writing to it can disturb the typing.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} value
 */
function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

/** @param {string} line */
const normalised = (line) => line.trim().toLowerCase();
