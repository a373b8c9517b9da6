// The meld checker. It plays nothing, and only this device sees what it is shown.

import {
  ask, button, call, cardName, cardPicture, fileButton, h, icon, openSheet, pickCards, refresh, store, toast, url,
} from "../../ui/index.js";
import { inDiscards } from "../../ui/camera.js";

const MOST_CARDS = 30;
const MOST_FITS = 10;
let latest = { question: null, answer: null };

/** The answer for these cards, or null while it is on its way. */
export function verdictOn(cards) {
  const question = JSON.stringify([cards, store.view.game.melds, store.view.switches]);
  if (latest.question !== question) {
    const mine = (latest = { question, answer: null });
    ask("meld", { cards: cards.slice(0, MOST_CARDS) }).then((answer) => {
      mine.answer = answer;
      refresh();
    });
  }
  return latest.answer;
}

export const extensionIn = (answer) => answer && !answer.meld && answer.extends[0];

/** One line on the cards tapped so far. It keeps its height, so that the deck below holds still. */
export function liveVerdict(cards) {
  const answer = cards.length > 0 && verdictOn(cards);
  const extension = extensionIn(answer);
  const text = extension ? `${cardName(extension.card)} extends ${extension.text}.` : answer?.text;
  const good = answer?.meld || extension;
  return h("p.fo-live", { role: "status", "data-tone": good ? "success" : "plain" }, good && icon("check"), text);
}

/** `lay(cards)` plays a meld that was found, where this device may. */
export function openChecker(lay) {
  let cards = [];
  let groups = null;
  const show = (found) => ([cards, groups] = [found, null]);
  const pick = async () => {
    const above = (close, picked) => liveVerdict(picked);
    show((await pickCards({ title: "Tap the cards to check", done: "Check", chosen: cards, above })) ?? cards);
  };
  const photograph = async (file) => {
    toast("Reading the photo…");
    const answer = await call("POST", url("/api/photo/check"), file);
    if (!answer) return;
    const sure = answer.cards.filter((card) => card.sure && card.id !== "face-down").map((card) => card.id);
    const missed = answer.cards.filter((card) => !card.sure).length;
    if (!sure.length) toast("No card could be read. Try closer, with more light.", { tone: "warning" });
    else toast(`${sure.length} ${sure.length === 1 ? "card" : "cards"} read${missed ? `, and ${missed} not named` : ""}.`);
    show(sure.filter((id) => store.cards.some((card) => card.id === id)));
  };
  const look = async () => {
    [cards, groups] = [[], (await ask("melds", { groups: rowsInView() }))?.groups];
  };
  const body = (close) => {
    const answer = cards.length > 0 && verdictOn(cards);
    const play = lay && ((meld) => (close(), lay(meld)));
    return h(
      ".stack",
      h(
        ".row",
        button(cards.length ? "Change cards" : "Pick cards", pick, { icon: "card", kind: "primary" }),
        fileButton("Take a photo", photograph, { icon: "camera" }),
        rowsInView().length > 0 && button("Cards in view", look, { icon: "eye" }),
      ),
      !cards.length && !groups && h("p.empty", "Show a meld or your whole hand. Nothing is played, and only this device sees it."),
      groups?.map((group) => verdict(group)),
      answer && [verdict(answer, answer.meld && play), withinHand(answer, play)],
    );
  };
  return openSheet({ title: "Check a meld", size: "wide", body });
}

function verdict(answer, play) {
  const picture = (id) => cardPicture(id, { dim: answer.without.includes(id) && answer.without.length === 1 });
  return h(
    "section.fo-verdict.stack",
    { "data-tone": answer.meld ? "success" : "failure", "aria-label": answer.title },
    h(".row", h("h3.display.grow", icon(answer.meld ? "check" : "close"), answer.title), play && layButton(play, answer)),
    h(".cards", answer.cards.map(picture)),
    h("p", `${answer.text} ${answer.hint}`),
    wouldFit(answer),
  );
}

export function wouldFit({ fits }) {
  if (!fits.length || fits.length > MOST_FITS) return null;
  return h(".row", h("span.eyebrow", "Would fit"), fits.map((id) => cardPicture(id, { size: "tiny" })));
}

function withinHand(answer, play) {
  const line = (cards, text, action) =>
    h("li.row", h(".cards", cards.map((id) => cardPicture(id, { size: "small" }))), h("span.grow", text), action);
  const lines = [
    ...answer.within.map((meld) => line(meld.cards, meld.text, play && layButton(play, meld))),
    ...answer.extends.map(({ card, text }) => line([card], `Extends ${text}.`, play && layButton(play, { cards: [card] }))),
  ];
  return lines.length > 0 && [h("h3.eyebrow", "You could lay"), h("ul.stack", lines)];
}

const layButton = (play, { cards }) => button("Lay it", () => play(cards), { small: true });

/** The named cards in view but for the discards, grouped where they overlap or nearly do. */
function rowsInView() {
  const { cards, size } = store.view.camera;
  const pixels = ([x, y]) => [x * size[0], y * size[1]];
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  let rows = [];
  for (const { card, corners } of cards.filter((each) => each.sure && each.card !== "face-down" && !inDiscards(each))) {
    const [first, second, third] = corners.map(pixels);
    const centre = [(first[0] + third[0]) / 2, (first[1] + third[1]) / 2];
    const isNear = (row) => row.some((other) => apart(other.centre, centre) < 1.4 * apart(first, second));
    rows = [...rows.filter((row) => !isNear(row)), [...rows.filter(isNear).flat(), { card, centre }]];
  }
  return rows.filter((row) => row.length > 1).map((row) => row.slice(0, MOST_CARDS).map((each) => each.card));
}
