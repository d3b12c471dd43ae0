// Keeps the front page's mail in step with the game and the opponent that are chosen.
import { element } from "./element.js";

const form = element(".postcard", HTMLFormElement);
const game = element("#game", HTMLSelectElement);
const opponent = element("#opponent", HTMLInputElement);
const link = element("#write", HTMLAnchorElement);

const isMailto = link.protocol === "mailto:";
const start = link.href.slice(0, link.href.lastIndexOf(isMailto ? "=" : "%3D")) + (isMailto ? "=" : "%3D");

function update() {
  const subject = `${game.value} challenge ${opponent.value.trim() || "bot1"}`;
  element("#subject", HTMLElement).textContent = subject;
  element(".stamp", HTMLImageElement).src = `/${game.value}/sample.svg`;
  // In the demo the link leads to the practice inbox, and holds the `mailto:` as a parameter.
  link.href = start + encodeURIComponent(isMailto ? subject : encodeURIComponent(subject));
}

form.addEventListener("input", update);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  link.click();
});
// A browser may have restored what was typed before.
addEventListener("pageshow", update);
