// The one-tap question for a card that the camera is unsure of.

import { url } from "../core/api.js";
import { h } from "../core/dom.js";
import { runsTable } from "../core/store.js";
import { cardPicture } from "../ui/card.js";
import { button, toggle } from "../ui/controls.js";
import { answerDraw, nameDraw } from "../ui/draws.js";

const MOST_GUESSES = 4;
const LEARNING = "deckseer-learning";
let learning = remembered()?.getItem(LEARNING) === "true";

/** A browser that refuses storage throws when it is looked at. */
function remembered() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

function setLearning(on) {
  learning = on;
  remembered()?.setItem(LEARNING, on);
}

export function question(view) {
  if (!view.question) return null;
  const { key, candidates, picture, waiting } = view.question;
  const canLearn = Boolean(picture) && view.table.kind === "tarot" && runsTable();
  const learn = canLearn && learning;
  const guess = (card) => cardPicture(card, { caption: true, onclick: () => answerDraw(key, card, learn) });
  return h(
    "section.question",
    { key, "aria-label": "Which card is this?" },
    picture && h("img.question-seen", { src: url(picture), alt: "The card as the camera saw it" }),
    h(
      ".question-words",
      h("h2", "Which card is this?"),
      waiting > 0 &&
        h("p.hint", `${waiting} later ${waiting === 1 ? "card waits" : "cards wait"} for the answer.`),
      h(
        ".row",
        button("Another card", () => nameDraw(key, learn), { small: true, icon: "search" }),
        button("Not a card", () => answerDraw(key, null), { small: true, kind: "quiet" }),
      ),
      canLearn && toggle("Learn the cards I name", learning, setLearning),
    ),
    h(".question-guesses", candidates.slice(0, MOST_GUESSES).map(guess)),
  );
}
