// T13.

import { h, resultBanner } from "../../ui/index.js";
import { castTiles } from "./cast.js";
import { tablePanel } from "./options.js";
import { actionBar } from "./ordeal.js";
import { playBanner, prompts, resultLine } from "./prompts.js";
import { yarnBars } from "./yarn.js";

export { drawVirtual, playCard } from "./playing.js";

export const cover = { card: "queen-of-spades", blurb: "Playing cards as Wyrd effects, Ordeals and Yarns." };
export const zoneKinds = ["spot", "lane", "discards", "ignore"];
export const spots = (view) => view.game.spots.map(({ id, name }) => ({ id, name }));

export const stage = (view) => h(".low-stage.t13-stage.stack", playBanner(view), prompts(view), actionBar(view), yarnBars(view));
export const desk = castTiles;
export const side = tablePanel;
export const overlay = (view) => view.result && resultBanner({ line: resultLine(view) });

export function marks({ game }) {
  const working = game.spots.filter(({ cards }) => cards[0] && !cards[0].face_down);
  const effect = ({ name, cards: [top] }) => `${top.name}${top.crossed ? ", Crossed," : ""} on ${name}`;
  const { action } = game;
  return [
    ...working.map((spot) => ({ keys: spot.cards.map((card) => card.key), label: effect(spot), tone: "event" })),
    ...(action ? [{ keys: action.cards.map((card) => card.key), label: `${action.pips} Pips`, tone: "success" }] : []),
  ];
}
