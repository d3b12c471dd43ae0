/** @import { Mail } from "./post.js" */
import { part } from "./dom.js";
import { keyOf } from "./memory.js";

const RETRY_AFTER_MS = 1000;
const FAILURES_BEFORE_WARNING = 3;

/** All mail so far. While the demo does not answer, this says so and keeps trying. */
export async function allMail() {
  const warning = part(document, ".ended");
  for (let failures = 1; ; failures++) {
    try {
      // Asking an empty post office for its mail would wait for the first one.
      const isEmpty = (await fetch("mails/0/source")).status === 404;
      const mails = isEmpty ? [] : await mailsAfter(0);
      warning.hidden = true;
      return mails;
    } catch {
      warning.hidden = failures < FAILURES_BEFORE_WARNING;
      await pause();
    }
  }
}

/**
 * Adds mail to `known` as it comes, and yields what is new. Ends if another demo has taken over the address.
 * @param {Mail[]} known
 * @returns {AsyncGenerator<Mail[]>}
 */
export async function* arrivals(known) {
  for (;;) {
    const mails = await mailsAfter(known.length).catch(() => catchUp(known));
    if (!mails) return;
    known.push(...mails);
    yield mails;
  }
}

/**
 * What came while the demo could not be reached, or nothing if it is no longer the same demo.
 * @param {Mail[]} known
 */
async function catchUp(known) {
  await pause();
  const mails = await allMail();
  const keys = mails.map(keyOf);
  return known.every((mail) => keyOf(mail) === keys[mail.id]) ? mails.slice(known.length) : undefined;
}

/**
 * @param {number} count
 * @returns {Promise<Mail[]>}
 */
const mailsAfter = (count) => fetch(`mails?known=${count}`).then((response) => response.json());

const pause = () => new Promise((resume) => setTimeout(resume, RETRY_AFTER_MS));
