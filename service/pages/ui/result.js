// The result, large enough to read across the table.

import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { cardPicture } from "./card.js";
import { lineCards, swapOffer } from "./draws.js";
import { icon } from "./icons.js";

const MOST_ALONGSIDE = 5;
const EVENTS = ["critical", "fumble", "event"];

/**
 * The frame of a result. A new `id` plays its entrance again. `cards` are pictures, and `children` go
 * under the reason. The tones critical, fumble and event light up the whole banner. `beside` has the keys of
 * the draws shown, so that the results of cards that landed with them show too.
 */
export function banner({ id, tone = "plain", eyebrow, headline, subline, text, cards, beside }, ...children) {
  const length = String(headline ?? "").length;
  return h(
    "section.banner",
    { "data-tone": tone, "aria-label": "Result" },
    EVENTS.includes(tone) && h(".banner-rays", { key: `rays ${id}`, "aria-hidden": true }),
    eyebrow && h("p.eyebrow", eyebrow),
    h(".banner-cards", Array.isArray(cards) ? fan(cards) : cards),
    h(
      ".banner-words",
      h(
        "p.headline",
        { key: `headline ${id}`, class: length <= 3 ? "brief" : length > 14 && "long" },
        headline,
      ),
      subline && h("p.subline", { class: subline.length > 20 && "long" }, subline),
      text && h("p.reason", text),
      children,
    ),
    alongside(beside),
  );
}

/** The results of the other cards that landed with the draws `keys`, which the latest would hide. */
function alongside(keys = []) {
  const { draws, history } = store.view;
  const group = draws
    .map((draw) => [draw.key, ...draw.together])
    .filter((landed) => landed.some((key) => keys.includes(key)))
    .flat();
  const shown = new Set(keys);
  const isOther = (line) => {
    const other = line.headline && line.draws.some((key) => group.includes(key)) && !line.draws.some((key) => shown.has(key));
    if (other) for (const key of line.draws) shown.add(key);
    return other;
  };
  const lines = history.filter(isOther).slice(0, MOST_ALONGSIDE).reverse();
  const entry = (line) =>
    h("li", { key: line.id, "data-tone": line.tone, title: line.text }, lineCards(line, { size: "tiny" }), h("strong.display", line.headline));
  return lines.length > 0 && h(".alongside", h("span.eyebrow", "Landed with it"), h("ul", lines.map(entry)));
}

/** The banner for a line of history, by default the latest result. `idle` is said while there is none. */
export function resultBanner({ line = store.view.result, idle, eyebrow } = {}, ...children) {
  if (!line) {
    const text = idle ?? invitation();
    return banner({ eyebrow, headline: "Draw a card", text, cards: [cardPicture("face-down")] }, children);
  }
  const secret = line.secret && [icon("lock"), " Private"];
  const cards = line.cards.length > 0 && lineCards(line);
  return banner({ ...line, eyebrow: eyebrow ?? secret, cards, beside: line.draws }, swapOffer(line.draws), children);
}

/** How to draw, given the camera there is. */
export function invitation() {
  const { status, paused } = store.view.camera;
  const watching = ["live", "starting"].includes(status) && !paused;
  if (watching) return "Lay it face up where the camera can see it.";
  return store.view.you.role === "overlay"
    ? "Waiting for the card."
    : "Pick the card you drew, or draw from the virtual deck.";
}

function fan(cards) {
  const shown = cards.flat().filter(Boolean);
  return shown.length > 0 && h(".cards", { style: { "--count": shown.length } }, shown);
}
