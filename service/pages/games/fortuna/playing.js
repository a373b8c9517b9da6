// Playing by taps: laying cards, discarding, and naming the card on the discards.

import { h, openSheet, pickCard, pickCards, segmented, send, store, toast, toggle } from "../../ui/index.js";
import { liveVerdict } from "./checker.js";
import { isDealt, mayOpen, openHand } from "./hand.js";
import { isTurningCards } from "./reading.js";
import { nameOf } from "./words.js";

const DISCARDS = { kind: "discards" };

function onTheTable() {
  const { melds, loose } = store.view.game;
  return [...melds, ...loose].flatMap((group) => group.cards.map((each) => each.card));
}

/** The bottom bar's picker, which plays whatever the game is waiting for. */
export async function playCard(view) {
  const { game } = view;
  if (isTurningCards(game)) return turnCard();
  if (isDealt(game)) return showHand(view);
  if (["deal", "shuffle"].includes(game.phase)) return nameTop();
  if (game.phase === "check") return pickAndPlay({ title: "Add a card to the meld" });
  let to = "meld";
  const options = [
    ["meld", "Lay it"],
    ["discards", "Discard it"],
  ];
  const above = () => segmented("Where it goes", options, to, (choice) => (to = choice));
  const card = await pickCard({ title: `${nameOf(game.turn)} plays`, above, dim: onTheTable() });
  if (card) await send("card", {}, { card, place: to === "discards" ? DISCARDS : undefined });
}

/** The bottom bar's “Draw”. A virtual card can't join a real hand, so the table offers to deal them all. */
export async function drawVirtual(view) {
  const { game } = view;
  if (isTurningCards(game) || game.phase === "check") return send("virtual");
  if (!isDealt(game) || game.phase === "over") return openVirtualDeal();
  return game.phase === "draw" && view.you.player === game.turn ? send("draw") : showHand(view);
}

export async function openVirtualDeal() {
  const choice = (close, cards, title, hint) =>
    h("button.menu-item", { onclick: () => close(cards) }, h("span", h("strong", title), h("small", hint)));
  const cards = await openSheet({
    title: "Play without cards",
    size: "small",
    body: (close) =>
      h(
        ".stack",
        h("p", "The table shuffles, and deals a new game. Where are the hands held?"),
        choice(close, "phones", "On each player’s phone", "This screen shows none of them"),
        choice(close, "passed-round", "On the table screen", "Pass it round; phones work too"),
      ),
  });
  if (cards) await send("deal", { cards });
}

function showHand(view) {
  if (mayOpen(view) && ["draw", "play"].includes(view.game.phase)) return openHand();
  const own = document.querySelector(".fo-held");
  return own ? own.scrollIntoView({ block: "nearest" }) : toast("The table dealt this game, so cards are played from a hand.");
}

export async function layCards() {
  const title = "Tap a meld, or cards that extend one";
  const above = (close, picked) => liveVerdict(picked);
  await lay((await pickCards({ title, done: "Lay them", above, dim: onTheTable() })) ?? []);
}

export async function lay(cards) {
  for (const [at, card] of cards.entries()) {
    if (!(await send("card", { new_meld: at === 0 && cards.length > 1 }, { card }))) return;
  }
}

export function discard() {
  return pickAndPlay({ title: `${nameOf(store.view.game.turn)} discards`, dim: onTheTable() }, { place: DISCARDS });
}

export function nameTop() {
  return pickAndPlay({ title: "Which card shows on the discards?" }, { place: DISCARDS });
}

export async function turnCard() {
  let reversed = false;
  const above = () => toggle("Reversed", reversed, (on) => (reversed = on));
  const card = await pickCard({ title: "Which card did you turn?", above });
  if (card) await send("card", {}, { card, reversed });
}

async function pickAndPlay(options, fields) {
  const card = await pickCard(options);
  if (card) await send("card", {}, { card, ...fields });
}
