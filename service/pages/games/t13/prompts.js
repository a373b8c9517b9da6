// The result, and the questions that a Wyrd card can raise. None of them holds up play.

import { banner, button, cardPicture, h, resultBanner, send } from "../../ui/index.js";
import { prompt } from "../../ui/prompt.js";
import { actionCards, isShowing } from "./ordeal.js";
import { nameCopy, nameFace } from "./playing.js";
import { actsFor, memberOf, wayChoice } from "./words.js";

const MOST_ASKED = 2;
/** The questions that this device was told to drop. */
const skipped = new Set();
const skip = (question) => button("Skip", () => skipped.add(question), { kind: "quiet" });

export function playBanner(view) {
  const { game, result } = view;
  if (!result) {
    const text = "Play a card on someone’s spot, or tap Act and then play the cards for an Ordeal.";
    return banner({ headline: "Play a card", text, cards: [cardPicture("face-down")] });
  }
  if (game.action?.open && isShowing(view)) return banner({ ...result, cards: actionCards(game.action) });
  const played = game.recent.find((card) => result.draws.length === 1 && result.draws[0] === card.key);
  const payer = played && memberOf(played.payer);
  const line = payer ? { ...result, text: `${result.text} From ${payer.name}’s hand.` } : resultLine(view);
  const cross = (crossed) => send("cross", { key: played.key, crossed });
  return resultBanner(
    { line },
    played && !played.joker && !played.face_down && wayChoice(played.crossed, cross),
  );
}

/** The latest result, with an Ordeal's Levels and Stakes under its Pips. */
export function resultLine(view) {
  const { game, result } = view;
  return isShowing(view) && result.draws.length ? { ...result, subline: game.action.extras.join(" · ") } : result;
}

export function prompts({ game }) {
  const turning = game.spots.filter((spot) => spot.cards[0]?.turning);
  const jokers = game.recent.filter((card) => card.joker && !card.copies && !skipped.has(`copy ${card.key}`));
  const unpaid = game.recent.filter((card) => !card.payer && !skipped.has(`pay ${card.key}`));
  return [
    turning.map(whichFace),
    game.waiting.slice(-MOST_ASKED).map((card) => whichTarget(game, card)),
    jokers.slice(0, 1).map(whichCopy),
    unpaid.slice(0, 1).map((card) => whoPaid(game, card)),
  ];
}

const small = (card) => cardPicture(card.card, { size: "tiny" });

function whichTarget(game, card) {
  const target = ({ id, name }) => button(name, () => send("aim", { key: card.key, spot: id }), { key: id });
  const text = card.card !== "face-down" && "For an Ordeal, tap Act instead.";
  return prompt(
    { key: card.key, picture: small(card), title: "Played on whom?", text },
    h(
      ".row",
      game.spots.filter((spot) => spot.open).map(target),
      button("No play", () => send("dismiss", { key: card.key }), { kind: "quiet" }),
    ),
  );
}

function whichFace({ name, cards: [top] }) {
  return prompt(
    { key: `turn ${top.key}`, picture: small(top), title: `${name} acts: turn the card`, text: "Turn it in view, or name it." },
    h(".row", button("Name it", () => nameFace(top.key), { kind: "primary" })),
  );
}

function whichCopy(joker) {
  return prompt(
    { key: `copy ${joker.key}`, picture: small(joker), title: "What does the joker copy?" },
    h(".row", button("Choose a card", () => nameCopy(joker.key), { kind: "primary" }), skip(`copy ${joker.key}`)),
  );
}

function whoPaid(game, card) {
  const payers = game.cast.filter((member) => member.holds_cards && actsFor(member));
  const payer = ({ id, name }) => button(name, () => send("pay", { key: card.key, member: id }), { key: id });
  const question = { key: `pay ${card.key}`, tone: "plain", picture: small(card), title: "Whose hand paid?" };
  return payers.length > 0 && prompt(question, h(".row", payers.map(payer), skip(question.key)));
}
