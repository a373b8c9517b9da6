// Each player's side of the table: a hand as a count, melds, and the Items that lie on them.

import { badge, cardName, drawnCard, h, icon, panel } from "../../ui/index.js";
import { wouldFit } from "./checker.js";
import { isDealt } from "./hand.js";
import { count, nameOf } from "./words.js";

const MOST_BACKS = 9;

export function sides({ game, you }) {
  const seated = game.players.map((player) => player.id);
  const left = game.melds.filter((meld) => !seated.includes(meld.owner));
  const ownFirst = [...game.players].sort((a, b) => (b.id === you.player) - (a.id === you.player));
  return [
    h(".tiles.fo-sides", ownFirst.map((player) => side(game, player))),
    left.length > 0 && panel("Left on the table", {}, melds(game, left)),
    game.sitting_out.length > 0 && h("p.hint", `Ten play at most. Sitting out: ${game.sitting_out.join(", ")}.`),
  ];
}

function side(game, player) {
  const own = game.melds.filter((meld) => meld.owner === player.id);
  const over = game.phase === "over";
  const toPlay = !over && player.id === game.turn;
  const prizes = game.items.filter((item) => item.winner === player.id);
  const status = player.id === game.went_out ? badge("Out", "success") : hand(player);
  return panel(
    player.name,
    { key: player.id, class: ["fo-side", toPlay && "fo-to-play"], "aria-label": player.name, actions: status },
    own.length ? melds(game, own) : h("p.hint", "No melds."),
    over && game.mode === "wager" && h(".row", h("span.eyebrow", "Leaves with"), prizes.length ? prizes.map(token) : "Nothing"),
  );
}

function hand(player) {
  const backs = Array.from({ length: Math.min(player.hand, MOST_BACKS) }, () => h("i"));
  return h("span.fo-hand", h("span", { "aria-hidden": true }, backs), count(player.hand, "card"));
}

function melds(game, list) {
  const picture = (meld, { card, key, owner }) => {
    const guest = owner !== meld.owner && nameOf(owner);
    const label = `${cardName(card)}${guest ? `, added by ${guest}` : ""}: correct this card`;
    return drawnCard(card, isDealt(game) ? null : key, { key, label, tag: guest ? [...guest].slice(0, 2).join("") : null });
  };
  const describe = (meld) =>
    h(
      "li.fo-meld",
      { key: meld.id, title: meld.text },
      h(".fo-fan", meld.cards.map((card) => picture(meld, card))),
      h("span.hint", meld.kind === "set" ? `Set of ${meld.caption}` : meld.caption),
      game.items.filter((item) => item.meld === meld.id).map(token),
    );
  return h("ul.fo-melds", list.map(describe));
}

export const token = (item) => h("span.fo-token", { key: item.id }, icon("star"), h("span", item.name));

/** With no game on: every row that has been laid, with its verdict. */
export function checkedRows({ game }) {
  const describe = (row) =>
    panel(
      row.title,
      { key: row.cards[0].key, class: "fo-verdict", "data-tone": row.meld ? "success" : row.growing ? "plain" : "failure" },
      h(".fo-fan", row.cards.map(({ card, key }) => drawnCard(card, key))),
      h("p", `${row.text} ${row.hint}`),
      wouldFit(row),
    );
  return game.loose.length > 0 && h(".tiles", game.loose.map(describe));
}
