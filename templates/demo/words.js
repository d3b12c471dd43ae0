import { find } from "./dom.js";

const WORDS = find(document, "#words", HTMLTemplateElement).content;

/**
 * The page's words under a name, in the reader's language, with a fact for each `{name}`. Empty if there are none.
 * @param {string} name
 * @param {Record<string, string | number>} facts
 */
export function say(name, facts = {}) {
  const words = WORDS.querySelector(`[data-name="${CSS.escape(name)}"]`)?.textContent ?? "";
  return words.replace(/\{(\w+)\}/g, (_, fact) => String(facts[fact]));
}
