// Calling for a SAN check, damage or dice.

import { button, field, form, h, openSheet, runsTable, segmented, store } from "../../ui/index.js";
import { controls, declare, inPlay } from "./words.js";

const LOSSES = ["0/1", "0/1d4", "0/1d6", "1/1d4", "1/1d6", "1/1d8", "1/1d10", "1d4/1d10", "1d6/1d20", "1d10/1d100"];
const DICE = ["1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "2d6", "1d100"];
const PURPOSES = [["damage", "HP"], ["wp", "WP"], ["san", "SAN"]];
const typedLosses = new Set();

/** Every agent has a row of losses, with `first` on top, so that any SAN check is two taps. */
export function callSan(first) {
  const typed = { text: "" };
  const agents = () => inPlay().filter(({ id }) => controls(id)).sort((a, b) => (b.id === first.id) - (a.id === first.id));
  const call = (close, agent) => async (loss) => {
    if (!(await declare("san", { agent: agent.id, loss }))) return;
    if (!LOSSES.includes(loss)) typedLosses.add(loss); // The next agent usually faces the same thing.
    close();
  };
  const row = (close, agent) =>
    h(
      "section.dg-losses",
      { key: agent.id, "aria-label": agent.name },
      h("h3.display", agent.name),
      h(".row", [...LOSSES, ...typedLosses].map((loss) => button(loss, () => call(close, agent)(loss), { key: loss }))),
    );
  return openSheet({
    title: "SAN check",
    size: agents().length > 1 ? "wide" : null,
    body: (close) =>
      h(
        ".stack",
        h("p.hint", "Tap what is lost on a success / on a failure."),
        agents().map((agent) => row(close, agent)),
        typing(`Or type it, for ${first.name}`, typed, "1/2d6", call(close, first)),
      ),
  });
}

/** Harm to or from an agent, or between others. */
export function callDamage(agent) {
  const own = store.view.you.player;
  const roll = { purpose: "damage", target: agent?.id ?? (runsTable() ? null : own), by: null };
  const typed = { text: "" };
  const body = (close) => {
    const call = async (more) => (await declare("roll", { ...roll, ...more })) && close();
    const hurts = roll.purpose === "damage";
    const setPurpose = (purpose) => Object.assign(roll, { purpose }, purpose !== "damage" && { by: null, target: roll.target ?? inPlay()[0]?.id });
    return h(
      ".stack",
      inPlay().length > 0 && [
        labelled("Loss of", segmented("Loss of", PURPOSES, roll.purpose, setPurpose)),
        labelled("To", who("To", roll.target, (id) => Object.assign(roll, { target: id }, id && id === roll.by && { by: null }), hurts && "NPC")),
        hurts && labelled("From", who("From", roll.by, (id) => Object.assign(roll, { by: id }, id && id === roll.target && { target: null }), "NPC")),
      ],
      h("h3.eyebrow", "Tap the dice"),
      options(DICE, typed, "2d6+1, or 3", (dice) => call({ dice })),
      hurts && button("Lethal damage: 2d10, or death", () => call({ purpose: "lethal" }), { kind: "danger", icon: "warning" }),
    );
  };
  return openSheet({ title: "Damage", body });
}

export function callDice() {
  let by = store.view.you.player ?? null;
  const typed = { text: "" };
  return openSheet({
    title: "Roll dice with cards",
    body: (close) =>
      h(
        ".stack",
        runsTable() && inPlay().length > 0 && labelled("Deck", who("Whose deck", by, (id) => (by = id), "Handler")),
        options(DICE, typed, "3d6", async (dice) => (await declare("roll", { dice, by })) && close()),
      ),
  });
}

const labelled = (label, control) => h(".dg-labelled", h("span.hint", label), control);

function who(label, value, onchange, other) {
  const agents = inPlay().map((agent) => [agent.id, agent.name]);
  return segmented(label, other ? [...agents, [null, other]] : agents, value, onchange);
}

/** The usual choices at one tap, and a field for any other. */
function options(usual, typed, placeholder, choose) {
  return [
    h(".dg-options", usual.map((each) => button(each, () => choose(each), { key: each }))),
    typing("Or type it", typed, placeholder, choose),
  ];
}

function typing(label, typed, placeholder, choose) {
  return form(
    () => choose(typed.text),
    h(
      ".row.dg-adding",
      field(label, typed.text, { placeholder, required: true, autocapitalize: "none", oninput: (text) => (typed.text = text) }),
      button("Draw", null, { type: "submit" }),
    ),
  );
}
