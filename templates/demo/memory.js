/** @import { Mail } from "./post.js" */

/**
 * What is typed and not yet sent. It is a reply, unless it has a To and a Subject of its own.
 * @typedef {{text: string, heading?: {to: string, subject: string}}} Draft
 */

/** Fires `change` when the page must be brought up to date, as it must whenever something is stored. */
export const changes = new EventTarget();
export const announceChange = () => changes.dispatchEvent(new Event("change"));

/**
 * Values of one kind, which outlive a reload.
 * @template T
 */
class Stored {
  #kind;

  /** @param {string} kind */
  constructor(kind) {
    this.#kind = kind;
  }

  /**
   * @param {string} key
   * @returns {T | undefined}
   */
  get(key) {
    return JSON.parse(sessionStorage.getItem(`${this.#kind} ${key}`) ?? "null") ?? undefined;
  }

  /**
   * @param {string} key
   * @param {T | undefined} value
   */
  set(key, value) {
    sessionStorage.setItem(`${this.#kind} ${key}`, JSON.stringify(value ?? null));
    announceChange();
  }
}

/** By the key of the mail that each answers, or by the writer's address for a new mail. @type {Stored<Draft>} */
export const drafts = new Stored("draft");

/** By the mail's key. @type {Stored<true>} */
export const read = new Stored("read");

/** Whose inbox each pane shows, and the key of its open mail. @type {Stored<{owner: string, open?: string}>} */
export const places = new Stored("place");

/** Which pane is in front, and which part of a mail each pane shows. @type {Stored<string>} */
export const choices = new Stored("choice");

/**
 * Every demo counts its mails from 0, so the id alone could tie an earlier demo's draft to the wrong mail.
 * @param {Mail} mail
 */
export const keyOf = (mail) => `${mail.id} ${mail.date}`;

/** @param {Mail} mail */
export const isUnread = (mail) => !read.get(keyOf(mail));
