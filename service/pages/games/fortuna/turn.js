// The result, and the bar that says whose turn it is and what they can do.

import { openPlayers } from "../../shell/players.js";
import { banner, button, cardName, cardPicture, cardSlot, h, resultBanner, runsTable, send } from "../../ui/index.js";
import { prompt } from "../../ui/prompt.js";
import { openChecker } from "./checker.js";
import { isDealt, mayOpen, openHand } from "./hand.js";
import { discard, lay, layCards, nameTop, openVirtualDeal } from "./playing.js";
import { openReading } from "./reading.js";
import { actsFor, count, nameOf } from "./words.js";

const STEPS = ["Draw", "Play", "Take", "Discard"];

export function gameBanner({ game, result }) {
  const back = [cardPicture("face-down")];
  if (game.phase === "deal") {
    const text = `${nameOf(game.dealer)} deals, and turns one card up to start the discards. ${nameOf(game.turn)} goes first.`;
    return banner({ headline: "Deal seven each", text, cards: back });
  }
  if (game.phase === "check" && !(game.loose.length && result)) {
    const text = "Lay cards in a row where the camera sees them, or pick them.";
    return banner({ headline: "Is it a meld?", text, cards: back });
  }
  return resultBanner({ idle: `${nameOf(game.turn)} to play.` });
}

export function turnBar(view) {
  const { game } = view;
  if (game.phase === "check") return checkerBar(game);
  if (game.phase === "over") return closingBar(game);
  return h(
    "section.prompt.fo-turn",
    { key: "turn", "data-tone": "plain", "aria-label": "The turn" },
    piles(game),
    h(".prompt-words", h("h2", `${nameOf(game.turn)}’s turn`), steps(game)),
    isDealt(game) ? dealtTools(view) : realTools(game),
  );
}

function realTools(game) {
  const playing = actsFor(game.turn) && ["draw", "play"].includes(game.phase);
  const dealing = game.phase === "deal";
  return h(
    ".row",
    dealing && [button("Name the first discard", nameTop, { kind: "primary" }), button("Play without cards", openVirtualDeal)],
    playing && game.phase === "draw" && game.discards.count > 0 && game.barred !== game.turn &&
      button("Pick up discard", () => send("draw", { from: "discards" })),
    playing && [button("Lay cards", layCards), button("Discard", discard)],
    button("Check a meld", () => openChecker(playing && lay), { icon: "search", kind: (playing || dealing) && "quiet" }),
  );
}

function dealtTools(view) {
  const { game, you } = view;
  if (you.role === "player" || !["draw", "play"].includes(game.phase)) return null;
  if (!mayOpen(view)) return h("p.hint", `${nameOf(game.turn)} plays from a phone.`);
  return h(".row", button(`Show ${nameOf(game.turn)}’s hand`, openHand, { icon: "eye", kind: "primary" }));
}

function piles({ deck, discards }) {
  const { top } = discards;
  const pile = (label, picture) => h("span.fo-pile", { role: "img", "aria-label": label }, picture);
  const back = (number) => (number ? cardPicture("face-down", { size: "small", tag: number }) : cardSlot("0", { size: "small" }));
  return h(
    ".cards",
    pile(`The deck: ${count(deck, "card")}`, back(deck)),
    pile(
      `The discards: ${count(discards.count, "card")}${top ? `, ${cardName(top.card)} on top` : ""}`,
      top ? cardPicture(top.card, { size: "small", tag: discards.count }) : cardSlot(discards.count ? "?" : "0", { size: "small" }),
    ),
  );
}

function steps(game) {
  const owed = game.melds.some((meld) => meld.may_take && meld.owner === game.turn);
  const now = { deal: null, draw: "Draw", play: owed ? "Take" : "Play", take: "Take" }[game.phase];
  const current = now === undefined ? "Discard" : now;
  return [
    h("ol.fo-steps", STEPS.map((step) => h("li", { "aria-current": step === current && "step" }, step))),
    game.phase === "draw" && game.barred === game.turn && h("p.hint", "From the deck only, this turn."),
  ];
}

function checkerBar(game) {
  const tooFew = game.players.length < 2;
  return prompt(
    { key: "checker", tone: "plain", title: "Checking melds", text: tooFew && "A game takes two to ten players." },
    h(
      ".row",
      game.loose.length > 0 && button("Clear", () => send("clear"), { icon: "close" }),
      button("Check a meld", () => openChecker(), { icon: "search" }),
      tooFew ? runsTable() && button("Add players", openPlayers, { icon: "people" }) : button("Deal", () => send("deal")),
    ),
  );
}

function closingBar(game) {
  const readers = game.players.filter((player) => actsFor(player.id));
  return prompt(
    { key: "closing", tone: "plain", title: "Read the cards", text: "Three of those that you played." },
    h(
      ".row",
      readers.map(({ id, name }) => button(`${name}’s reading`, () => openReading(id), { icon: "moon", key: id })),
      button("Deal again", () => send("deal"), { icon: "shuffle", kind: "primary" }),
    ),
  );
}
