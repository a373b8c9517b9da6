// Fortuna.

import { h, resultBanner } from "../../ui/index.js";
import { isDealt, ownHand } from "./hand.js";
import { itemsPanel } from "./items.js";
import { tablePanel } from "./options.js";
import { prompts } from "./prompts.js";
import { readingSpread } from "./reading.js";
import { checkedRows, sides } from "./sides.js";
import { gameBanner, turnBar } from "./turn.js";

export { drawVirtual, playCard } from "./playing.js";

export const cover = { card: "the-empress", blurb: "Tarot rummy for something worth having, and a reading after." };
export const zoneKinds = ["lane", "discards", "ignore"];

export const stage = (view) =>
  h(
    ".low-stage.fo-stage.stack",
    { class: isDealt(view.game) && "fo-dealt" },
    view.game.reading ? readingSpread(view) : gameBanner(view),
    turnBar(view),
    prompts(view),
    ownHand(view),
  );

export const desk = (view) => (view.game.phase === "check" ? checkedRows(view) : sides(view));
export const side = (view) => [view.game.phase !== "check" && itemsPanel(view), tablePanel(view)];
export const overlay = (view) => view.result && resultBanner();

export function marks({ game }) {
  const keys = (group) => group.cards.map((card) => card.key);
  const row = (group) => {
    if (group.meld) return { label: `✓ ${group.title}`, tone: "success" };
    return group.growing ? { label: "No meld yet", tone: "plain" } : { label: `✕ ${group.text}`, tone: "failure" };
  };
  return [
    ...game.melds.map((meld) => ({ keys: keys(meld), label: `✓ ${meld.title}`, tone: "success" })),
    ...game.loose.filter((group) => group.cards.length > 1).map((group) => ({ keys: keys(group), ...row(group) })),
    ...game.questions.map((card) => ({ keys: [card.key], label: "Which meld?", tone: "warning" })),
    ...(game.discards.top ? [{ keys: [game.discards.top.key], label: "Discards", tone: "event" }] : []),
  ];
}
