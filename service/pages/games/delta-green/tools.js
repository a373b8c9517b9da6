// What can be done to the draw in play: its modifiers, tokens and real dice.

import {
  button, cardName, field, form, h, openSheet, percent, pickCards, send, signed, stepper, store,
} from "../../ui/index.js";
import { actionOf, agentOf, controls, counted, tokensLeft } from "./words.js";

const DIFFICULTIES = { 2: "Trivial", 1: "Easy", 0: "Normal", "-1": "Hard", "-2": "Very hard" };

export function actionTools(view) {
  const { check, roll, contest, held } = view.game;
  const action = actionOf(view.game);
  if (held.length && action?.status !== "drawing") {
    const waiting = action?.status === "pending" && (contest ? pendingContest(contest) : roll ? pendingRoll(roll) : pendingCheck(check));
    return strip(waiting, button("Put the cards back", () => send("clear"), { icon: "shuffle", small: true }));
  }
  if (!action) return null;
  return strip(contest ? contestTools(contest) : roll ? rollTools(roll) : checkTools(check));
}

const strip = (...tools) => h(".dg-tools", { role: "group", "aria-label": "This draw" }, tools);

function checkTools(check) {
  if (check.loss || !controls(check.agent)) return null;
  const adjust = (change) => send("adjust", change);
  if (check.status === "pending") return [pendingCheck(check), check.adjustable && difficulty(check, adjust)];
  if (!check.adjustable || ["critical", "fumble"].includes(check.outcome)) return null;
  const auto = () => send("automatic", { percent: check.covers });
  const hint = `Succeeds with no draw if the Handler names ${check.covers}% or less`;
  return [
    modifiers(check, adjust),
    !check.cards.length && check.covers > 0 && button(`Automatic ≤ ${check.covers}%`, auto, { small: true, title: hint }),
  ];
}

function difficulty({ difficulty: value }, adjust) {
  const step = (label, by) =>
    button(label, () => adjust({ difficulty: value + by }), { small: true, disabled: !(value + by in DIFFICULTIES) });
  const name = DIFFICULTIES[value] + (value ? ` ${signed(value)}` : "");
  return h(".dg-difficulty", { role: "group", "aria-label": "Difficulty" }, step("Harder", -1), h("strong", name), step("Easier", 1));
}

function modifiers(hand, adjust) {
  const { specialised } = store.view.game.rules;
  const left = tokensLeft(hand.agent, hand.pool);
  const buying = !hand.cards.length && hand.pool && hand.tokens + left > 0;
  return [
    difficulty(hand, adjust),
    buying && stepper(hand.pool, hand.tokens, (tokens) => adjust({ tokens }), { min: 0, max: hand.tokens + left, format: signed }),
    specialised.some((name) => hand.skill.toLowerCase().startsWith(name.toLowerCase())) &&
      stepper("Speciality", -hand.speciality, (value) => adjust({ speciality: -value }), { min: -3, max: 0, format: signed }),
    hand.penalty > 0 && h("span.hint", `${signed(-hand.penalty)} for Exhaustion and Disorders`),
  ];
}

function pendingCheck(check) {
  if (!controls(check.agent)) return null;
  const chance = percent(check.odds.added.chance);
  return [
    button(`Spend 2 ${check.pool}: one more card (${chance})`, () => send("buy"), { kind: "primary", small: true }),
    button("Let it stand", () => send("accept"), { small: true }),
  ];
}

function rollTools(roll) {
  if (roll.status === "pending") return pendingRoll(roll);
  if (roll.status !== "drawing" || ((roll.by || roll.target) && !controls(roll.by, roll.target))) return null;
  return [
    button("Real dice", () => typeResult(roll), { icon: "dice", small: true }),
    roll.purpose === "lethal" && button("Add killer cards", () => addKillers(roll), { icon: "plus", small: true }),
    roll.killers.length > 0 && h("span.hint", `Also deadly: ${roll.killers.map(cardName).join(", ")}`),
    roll.deck && button("Use the Handler’s deck", () => send("handlers-deck"), { icon: "cards", small: true }),
  ];
}

function pendingRoll(roll) {
  const redraw = (agent) => {
    const who = roll.redrawers.length > 1 ? `${agentOf(agent)?.name}: spend` : "Spend";
    return button(`${who} 1 ${roll.pool} to redraw`, () => send("redraw", { agent }), { kind: "primary", small: true });
  };
  return [
    roll.redrawers.filter((agent) => controls(agent)).map(redraw),
    controls(roll.by, roll.target) && button("Let it stand", () => send("accept"), { small: true }),
  ];
}

function pendingContest({ sides, buyers }) {
  const mine = buyers.filter((at) => controls(sides[at].agent));
  const buy = (at) => {
    const { name, pool, chance } = sides[at];
    const label = `${name}: spend 2 ${pool} on one more card (${percent(chance.chance)})`;
    return button(label, () => send("buy", { side: at }), { kind: "primary", small: true });
  };
  return mine.length > 0 && [mine.map(buy), button("Let it stand", () => send("accept"), { small: true })];
}

function contestTools(contest) {
  if (contest.status === "pending") return pendingContest(contest);
  if (contest.status !== "drawing") return null;
  const mine = contest.sides.map((side, at) => ({ ...side, at })).filter((side) => controls(side.agent));
  const stand = (side) => button(`${side.name} stops drawing`, () => send("stand", { side: side.at }), { small: true });
  return [
    mine.some((side) => side.adjustable) && button("Difficulty and tokens", adjustSides, { icon: "rules", small: true }),
    mine.filter((side) => side.left && side.cards.length && !side.added).map(stand),
  ];
}

function adjustSides() {
  const row = (side, at) =>
    side.adjustable &&
    controls(side.agent) &&
    h(
      ".stack",
      { key: at },
      h("h3.eyebrow", `${side.name}: ${counted(side.left)}`),
      h(".row", modifiers(side, (change) => send("adjust", { side: at, ...change }))),
    );
  return openSheet({
    title: "Difficulty and tokens",
    body: () => h(".stack", store.view.game.contest?.sides.map(row)),
    footer: (close) => button("Done", () => close(), { kind: "primary" }),
  });
}

async function typeResult({ least, most }) {
  let typed = "";
  const totals = Array.from({ length: most - least + 1 }, (_, at) => least + at);
  const typing = { type: "number", min: least, max: most, required: true, oninput: (text) => (typed = text), "data-first": true };
  const total = await openSheet({
    title: "What did the dice show?",
    size: "small",
    body: (close) =>
      totals.length <= 24
        ? h(".dg-totals", totals.map((each) => button(String(each), () => close(each))))
        : form(() => close(Number(typed)), field(`Total, ${least} to ${most}`, typed, typing), button("Enter", null, { type: "submit", kind: "primary" })),
  });
  if (total != null) await send("typed", { total });
}

async function addKillers(roll) {
  const killers = await pickCards({ title: "Besides Death and the fumble cards, which kill?", chosen: roll.killers });
  if (killers) await send("killers", { killers });
}
