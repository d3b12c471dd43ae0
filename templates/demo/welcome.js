import { copy, fill, part } from "./dom.js";
import { nameOf, PEOPLE } from "./post.js";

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
    h2: isFirst ? "Start a game with one mail" : "Invitations arrive here",
    p: isFirst
      ? "The subject is all it takes. The board comes back, and you reply with a move."
      : `When ${nameOf(rival)} has made a first move, reply with yours. Or start something yourself.`,
  });
  const suggestions = Object.entries({
    [`Challenge ${nameOf(rival)}`]: `ataxx challenge ${rival}`,
    "Play the computer": "ataxx challenge bot",
    "Hold a small tournament": `connect4 tournament ${nameOf(owner).toLowerCase()}-cup ${rival} bot1 -places=3`,
    "See all the games": "list",
  }).map(([title, subject]) => {
    const suggestion = copy("suggestion", { strong: title, code: subject });
    suggestion.addEventListener("click", () => onChoose(subject));
    return suggestion;
  });
  part(root, ".suggestions").replaceChildren(...suggestions);
}
