// What the table plays for, a new deal, and putting the counts right.

import { button, h, openSheet, panel, runsTable, segmented, send, stepper, store } from "../../ui/index.js";
import { isDealt } from "./hand.js";
import { openItems } from "./items.js";

const MODES = [
  ["wager", "Wagers"],
  ["decision", "A decision"],
  ["check", "Only check"],
];

export function tablePanel({ game }) {
  if (!runsTable() || game.players.length < 2) return null;
  const choose = async (mode) => {
    if ((await send("mode", { mode })) && mode === "decision" && !store.view.game.items.length) await openItems();
  };
  const underWay = !["check", "deal", "over"].includes(game.phase);
  const names = game.players.map(({ id, name }) => [id, name]);
  return panel(
    "Playing for",
    {},
    segmented("Playing for", MODES, game.mode, choose),
    game.phase === "deal" && [h("h3.eyebrow", "Dealer"), segmented("Dealer", names, game.dealer, (dealer) => send("deal", { dealer }))],
    underWay &&
      h(
        ".row",
        !isDealt(game) && button("Fix counts", openCounts, { icon: "edit", small: true }),
        button("End now", () => send("end"), { small: true }),
        button("New deal", () => send("deal"), { small: true }),
      ),
    isDealt(game) && button("Deal real cards", () => send("deal", { cards: "real" }), { small: true, kind: "quiet" }),
  );
}

function openCounts() {
  const body = () => {
    const { players, turn, deck } = store.view.game;
    const hand = ({ id, name, hand: held }) =>
      stepper(`${name}’s hand`, held, (count) => send("hand", { player: id, count }), { min: 1, max: held + deck });
    return h(
      ".stack",
      h("h3.eyebrow", "Whose turn it is"),
      segmented("Whose turn it is", players.map(({ id, name }) => [id, name]), turn, (player) => send("turn", { player })),
      h("h3.eyebrow", "Cards in hand"),
      players.map(hand),
    );
  };
  return openSheet({ title: "Put the counts right", size: "small", body });
}
