// The banner: the cards of the latest roll, and what they come to.

import {
  banner,
  button,
  cardName,
  cardPicture,
  cardSlot,
  drawnCard,
  h,
  invitation,
  percent,
  pickCard,
  send,
  signed,
  store,
  swapOffer,
} from "../../ui/index.js";
import { OUTCOMES, roller, rung } from "./words.js";

const MOST_CARDS = 5;

export function rollBanner(view) {
  const { check, returned } = view.game;
  const offer = returned && view.you.role !== "overlay" && newRollOffer(returned);
  if (returned && !check?.done) {
    const headline = returned.modifier == null ? "Again?" : signed(returned.modifier);
    return banner(
      { id: "returned", eyebrow: "Not counted yet", headline, cards: returned.cards.map(picture) },
      offer,
    );
  }
  if (!check) {
    return banner({
      eyebrow: "The table is ready",
      headline: "Draw a card",
      text: invitation(),
      cards: [cardPicture("face-down")],
    });
  }
  const keys = check.rolls.flatMap((roll) => roll.cards.map((laid) => laid.key));
  const words = check.done ? settled(check) : awaited(check, view.game.deck);
  return banner(
    { id: `${keys} ${check.done}`, eyebrow: eyebrow(check), cards: cards(check), beside: keys, ...words },
    offer || (mayReorder(view) && swapOffer(keys)),
  );
}

function settled(check) {
  const [roll] = check.rolls;
  const total = roll.rating != null || roll.bonus ? rung(roll.total) : null;
  return {
    tone: check.tone,
    headline: signed(roll.modifier),
    subline: [roll.critical && "Critical", OUTCOMES[check.outcome] ?? total].filter(Boolean).join(" · "),
    text: check.text,
  };
}

function awaited(check, deck) {
  const roll = check.rolls.find((each) => each.modifier == null);
  const [first] = check.rolls;
  if (roll !== first && !roll.cards.length) {
    return { headline: signed(first.modifier), subline: "The opposition draws", text: check.text };
  }
  const hasFirst = roll.cards.some((laid) => laid.value != null);
  const headline = hasFirst
    ? "One more card"
    : roll.cards.length
      ? "An omen"
      : roll.redrawn
        ? "Redraw"
        : "Draw";
  const subline = deck.success != null && `${percent(deck.success)} to succeed`;
  const text = roll.cards.length ? check.text : invitation();
  return { tone: roll.cards.length && !hasFirst ? "event" : "plain", headline, subline, text };
}

function eyebrow({ rolls, opposition }) {
  const who = roller(rolls[0]);
  if (rolls.length > 1) return `${who || "A roll"} against ${roller(rolls[1]) || "a second draw"}`;
  return opposition == null ? who || "Free roll" : `${who || "A roll"} against ${rung(opposition)}`;
}

function cards(check) {
  const laid = check.rolls.flatMap((roll) => roll.cards);
  const shown = laid.filter((each, at) => each.value != null || at >= laid.length - MOST_CARDS);
  return [
    ...shown.map(picture),
    !check.done &&
      cardSlot(laid.length ? "Next card" : "The draw", {
        onclick: store.view.you.role === "overlay" ? null : choose,
      }),
  ];
}

async function choose() {
  const card = await pickCard({ title: "Which card was drawn?" });
  if (card) await send("card", {}, { card });
}

function picture({ card, key, reversed, value }, at, all) {
  const skipped = value == null;
  return drawnCard(card, key, {
    reversed,
    tag: skipped ? "Omen" : value,
    dim: skipped && at < all.length - 1,
  });
}

function mayReorder(view) {
  return view.game.check.rolls.flatMap((roll) => roll.cards).filter((laid) => laid.value != null).length > 1;
}

function newRollOffer({ cards: back, modifier }) {
  const names = back.map((laid) => cardName(laid.card)).join(" and ");
  const label = modifier == null ? "New roll" : `New roll: ${signed(modifier)}`;
  return h(
    ".fate-offer",
    h("p", `${names} came back. Drawn again?`),
    button(label, () => send("new-roll"), { kind: "primary", icon: "turn" }),
  );
}
