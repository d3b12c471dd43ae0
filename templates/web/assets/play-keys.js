// The board by keyboard: it is one stop for Tab, and the arrows go to the nearest place that can be touched.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @returns {SVGElement[]} */
export function places() {
  return [...document.querySelectorAll(".overlay [role=button]")].filter((each) => each instanceof SVGElement);
}

/** @param {Element} element */
export function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * The place that is nearest to a point. With a direction, only those that lie that way count, and straight ahead is best.
 * @param {{ x: number, y: number }} from
 * @param {[number, number]} [direction]
 */
export function nearest(from, direction) {
  const costs = places().map((place) => {
    const { x, y } = centre(place);
    const [across, down] = [x - from.x, y - from.y];
    if (!direction) return { place, cost: Math.hypot(across, down) };
    const ahead = across * direction[0] + down * direction[1];
    const aside = Math.abs(across * direction[1] + down * direction[0]);
    return { place, cost: ahead > 1 ? ahead + 3 * aside : Infinity };
  });
  return costs.filter(({ cost }) => cost < Infinity).sort((one, other) => one.cost - other.cost)[0]?.place;
}

/** Makes this the place that Tab leads to. @param {SVGElement | undefined} place */
export function makeTabStop(place) {
  for (const other of document.querySelectorAll(".overlay [tabindex]")) other.setAttribute("tabindex", "-1");
  place?.setAttribute("tabindex", "0");
  return place;
}

/** Moves the focus if the key is an arrow, and says whether it was. @param {Element} from @param {string} key */
export function steer(from, key) {
  const direction = DIRECTIONS[key];
  const place = direction && nearest(centre(from), direction);
  if (place) makeTabStop(place)?.focus();
  return direction !== undefined;
}
