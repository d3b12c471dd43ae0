import { copy, fill, part } from "./dom.js";
import { nameOf, PEOPLE } from "./post.js";
import { say } from "./words.js";

/**
 * Fills in what a pane shows while no mail is open.
 * @param {HTMLElement} root
 * @param {string} owner
 * @param {(subject: string) => void} onChoose
 */
export function welcome(root, owner, onChoose) {
  const [first = "", second = ""] = PEOPLE;
  const isFirst = owner === first;
  const rival = isFirst ? second : first;
  fill(root, {
    h2: say(isFirst ? "start" : "wait"),
    p: isFirst ? say("start_text") : say("wait_text", { who: nameOf(rival) }),
  });
  const suggestions = Object.entries({
    [say("challenge", { who: nameOf(rival) })]: `ataxx challenge ${rival}`,
    [say("play_computer")]: "ataxx challenge bot",
    [say("tournament")]: `connect4 tournament ${nameOf(owner).toLowerCase()}-cup ${rival} bot1 -places=3`,
    [say("list")]: "list",
  }).map(([title, subject]) => {
    const suggestion = copy("suggestion", { strong: title, code: subject });
    suggestion.addEventListener("click", () => onChoose(subject));
    return suggestion;
  });
  part(root, ".suggestions").replaceChildren(...suggestions);
}
