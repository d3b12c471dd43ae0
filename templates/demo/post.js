import { say } from "./words.js";

/**
 * @typedef {object} Mail
 * @property {number} id
 * @property {string} from
 * @property {string} to
 * @property {string} subject
 * @property {string | null} date
 * @property {string | null} event The kind of mail, if Turnpost sent it.
 * @property {string} text
 * @property {boolean} has_html
 * @property {{part: number, name: string}[]} attachments
 */

/** @typedef {{to: string, subject: string, text: string}} NewMail */
/** @typedef {{answers: number, text: string}} Reply */

export const SERVER = "games@turnpost.test";
export const PEOPLE = ["alice", "bob", "carol", "dave"].map((name) => `${name}@example.org`);

/**
 * "Alice" for alice@example.org.
 * @param {string} address
 */
export const nameOf = (address) =>
  address === SERVER ? "Turnpost" : address.charAt(0).toUpperCase() + address.slice(1, address.indexOf("@"));

/** @param {Mail} mail */
export const kindOf = (mail) => say(`kind ${mail.event}`) || nameOf(mail.from);

/** @param {Mail} mail */
export const topicOf = (mail) => mail.subject.replace(/^Re: /, "") || say("no_subject");

/** @param {Mail} mail */
export const gistOf = (mail) => mail.text.trim().split("\n")[0] ?? "";

/**
 * "Ataxx Board 101", which is how the subject of a mail about one board starts in every style.
 * @param {Mail} mail
 */
export const boardOf = (mail) => topicOf(mail).match(/^.+? Board \d+/)?.[0];

/**
 * @param {string} from
 * @param {NewMail | Reply} draft
 * @returns {Promise<string>} Why it was not sent, or nothing.
 */
export function send(from, draft) {
  const body = JSON.stringify({ from, ...draft });
  return fetch("mails", { method: "POST", headers: { "Content-Type": "application/json" }, body })
    .then((response) => response.text())
    .catch(() => say("not_sent"));
}

/**
 * The mail that a `mailto:` link asks for (RFC 6068, in which a plus is no space).
 * @param {string} link
 * @returns {NewMail}
 */
export function fromLink(link) {
  const { pathname, searchParams } = new URL(link.replaceAll("+", "%2B"));
  const field = (/** @type {string} */ name) => searchParams.get(name) ?? "";
  return { to: decodeURIComponent(pathname), subject: field("subject"), text: field("body") };
}
