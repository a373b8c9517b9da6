// Ordeal actions: declaring one, and the cards that it claims.

import { button, cardSlot, drawnCard, h, openSheet, send, stepper, store, toggle } from "../../ui/index.js";
import { prompt } from "../../ui/prompt.js";
import { playCard } from "./playing.js";
import { actsFor, count, memberOf, purposeChoice, titled } from "./words.js";

/** Whether the latest result is the action's own, so that the banner shows its cards. */
export function isShowing({ game: { action }, result }) {
  return Boolean(action && result) && result.draws.every((key) => action.cards.some((card) => card.key === key));
}

/** The cards played so far, and a place for each still to come. */
export function actionCards(action, size) {
  const slot = () => cardSlot("Pick", { size, onclick: () => playCard(store.view) });
  return [
    ...action.cards.map(({ card, key, pips }) => drawnCard(card, key, { size, tag: pips })),
    ...Array.from({ length: action.open ? action.needed - action.cards.length : 0 }, slot),
  ];
}

export function actionBar(view) {
  const { action } = view.game;
  if (!action) return null;
  const member = memberOf(action.member);
  const inBanner = isShowing(view) && (action.open || view.result.draws.length > 0);
  const picture = !inBanner && h(".cards", actionCards(action, "small"));
  const text = action.open ? `${count(action.needed - action.cards.length, "card")} to play` : [`${action.pips} Pips`, ...action.extras].join(" · ");
  const over = member.pool - member.pool_limit;
  return prompt(
    { key: "action", tone: "success", picture, title: `${member.name} uses ${action.name}`, text },
    actsFor(member) && [
      h(
        ".row",
        action.open && button(action.cards.length ? "That’s all" : "Cancel", () => send("close"), { kind: "quiet" }),
        !action.open && button(over > 0 ? `End turn, discard ${over}` : "End turn", () => send("end-turn", { member: member.id })),
      ),
      action.effects.length > 0 && h(".t13-bearings", action.effects.map(bearing)),
      purposeChoice(action.purpose, (purpose) => send("purpose", { purpose })),
    ],
  );
}

function bearing({ key, name, when, applies }) {
  return toggle(`${name} applies`, applies, (on) => send("applies", { key, on }), { hint: when && `Only if: ${when}` });
}

/** Declares an action of any tier, for a member who has no Annex written down for it. */
export function openAction(member) {
  let purpose = null;
  let draw = -1;
  const run = (close, kind, args) => {
    close();
    return send(kind, { member: member.id, ...args });
  };
  const tier = (close, [id, cards]) =>
    h(
      "button.button.t13-tier",
      { type: "button", onclick: () => run(close, "action", { tier: id, purpose, draw: draw < 0 ? null : draw }) },
      h("strong", titled(id)),
      h("span.hint", count(cards, "card")),
    );
  const format = (cards) => (cards < 0 ? "As played" : String(cards));
  return openSheet({
    title: `${member.name} acts`,
    body: (close) =>
      h(
        ".stack",
        h("h3.eyebrow", "What for, if it has trumps"),
        purposeChoice(purpose, (chosen) => (purpose = chosen)),
        stepper("Draw", draw, (cards) => (draw = cards), { min: -1, max: 30, format }),
        h("h3.eyebrow", "Using"),
        h(".t13-tiers", Object.entries(store.view.game.tiers).map((each) => tier(close, each))),
      ),
    footer: (close) => button("Acts without cards", () => run(close, "act"), { kind: "quiet" }),
  });
}
