// A hand that the table dealt: on its player's phone, or in a sheet on a screen that is passed round.

import { ask, button, cardName, cardPicture, h, openSheet, refresh, send, store } from "../../ui/index.js";
import { extensionIn, liveVerdict, verdictOn } from "./checker.js";
import { nameOf } from "./words.js";

let chosen = [];

export const isDealt = (game) => game.cards !== "real";

/** Whether this device may open the hand of the player to move. */
export const mayOpen = ({ game, you }) => you.role === "gm" || (you.role === "table" && game.cards === "passed-round");

export function ownHand({ game, you }) {
  if (!game.hand.length || game.phase === "over") return null;
  return h("section.panel.fo-held", { "aria-label": "Your hand" }, cardsOf(game.hand), h(".row", deeds(game, you.player)));
}

/** The sheet closes as soon as the turn passes, so that nobody sees the next hand by accident. */
export function openHand() {
  const { turn: player } = store.view.game;
  let cards = [];
  let asked = null;
  const isOver = () => store.view.game.turn !== player || !["draw", "play"].includes(store.view.game.phase);
  const body = (close) => {
    if (isOver()) return queueMicrotask(close);
    if (asked !== store.view.rev) {
      asked = store.view.rev;
      ask("hand", { player }).then((answer) => {
        cards = answer?.cards ?? cards;
        refresh();
      });
    }
    return h(".stack.fo-held", cardsOf(cards), h(".row", deeds(store.view.game, player, close)));
  };
  chosen = [];
  return openSheet({ title: `${nameOf(player)}’s hand`, size: "wide", body });
}

function drawButtons(game) {
  const { top } = game.discards;
  const draw = (from) => () => send("draw", { from });
  return [
    button("Draw from the deck", draw("deck"), { kind: "primary" }),
    top && game.barred !== game.turn && button(`Pick up ${cardName(top.card)}`, draw("discards")),
  ];
}

function cardsOf(hand) {
  chosen = chosen.filter((id) => hand.includes(id));
  const place = (id) => store.cards.findIndex((card) => card.id === id);
  const flip = (id) => () => (chosen = chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id]);
  const picture = (id) => cardPicture(id, { caption: true, selected: chosen.includes(id), onclick: flip(id) });
  return h(".cards", [...hand].sort((a, b) => place(a) - place(b)).map(picture));
}

function deeds(game, player, close) {
  const toMove = game.turn === player;
  if (toMove && game.phase === "draw") return drawButtons(game);
  const words = chosen.length ? liveVerdict(chosen) : h("p.fo-live", "Tap cards to see what they make.");
  if (!toMove || game.phase !== "play") return words;
  const answer = chosen.length > 0 && verdictOn(chosen);
  const lay = async () => (await send("lay-from-hand", { cards: chosen })) && answer.meld && close?.();
  return [
    words,
    button("Lay", lay, { kind: "primary", disabled: !(answer?.meld || (chosen.length === 1 && extensionIn(answer))) }),
    button("Discard", () => send("discard-from-hand", { card: chosen[0] }), { disabled: chosen.length !== 1 }),
  ];
}
