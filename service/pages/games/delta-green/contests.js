// Calling for an opposed check or initiative, and the order of turns.

import { button, field, h, openSheet, runsTable, send, stepper, store } from "../../ui/index.js";
import { shownAgent } from "./agents.js";
import { agentOf, declare, inPlay } from "./words.js";

/** The Handler's characters of the last contest, who are usually in the next. */
let others = [];

export function callContest(kind) {
  const initiative = kind === "initiative";
  const likely = store.view.you.player ?? shownAgent(store.view)?.id;
  const skills = new Map((initiative ? inPlay() : inPlay().filter((agent) => agent.id === likely)).map((agent) => [agent.id, "DEX"]));
  if (!others.length) others = [{ name: "", rating: 2 }];
  const sides = () => [
    ...[...skills].map(([agent, skill]) => ({ agent, skill })),
    ...others.map(({ name, rating }, at) => ({ name: name.trim() || unnamed(at), rating })),
  ];
  const agentRow = (agent) => {
    const flip = () => skills.delete(agent.id) || skills.set(agent.id, [...skills.values()].find((skill) => has(agent, skill)) ?? "STR");
    const choice = skills.has(agent.id) && !initiative && skillChoice(agent, skills);
    return h(".dg-entry.row", { key: agent.id }, button(agent.name, flip, { pressed: skills.has(agent.id), icon: skills.has(agent.id) ? "check" : "plus" }), choice);
  };
  const start = async (close) => (await declare(kind, { sides: sides() })) && close();
  return openSheet({
    title: initiative ? "Initiative" : "Opposed check",
    body: () =>
      h(
        ".stack",
        inPlay().length > 0 && [h("h3.eyebrow", "Agents"), h(initiative ? ".row" : ".stack.dg-agents", inPlay().map(agentRow))],
        h("h3.eyebrow", `The Handler’s characters, and their ${initiative ? "DEX" : "cards"}`),
        others.map(otherRow),
        h(".row", button("Add another", () => others.push({ name: "", rating: 2 }), { icon: "plus", small: true })),
      ),
    footer: (close) => [
      sides().length < 2 && h("span.hint.grow", "Choose two sides or more."),
      button("Draw", () => start(close), { kind: "primary", disabled: sides().length < 2 }),
    ],
  });
}

const unnamed = (at) => (others.length > 1 ? `Opponent ${at + 1}` : "Opponent");
const has = (agent, skill) => agent.abilities.some((ability) => ability.name === skill);

function skillChoice(agent, skills) {
  const option = ({ name, rating }) => h("option", { value: name, selected: name === skills.get(agent.id) }, `${name} ${rating}`);
  const onchange = (event) => skills.set(agent.id, event.target.value);
  return h("select.grow", { "aria-label": `${agent.name}’s skill`, onchange }, agentOf(agent.id).abilities.map(option));
}

function otherRow(other, at) {
  return h(
    ".row.dg-entry",
    field(`Name of opponent ${at + 1}`, other.name, { hideLabel: true, placeholder: unnamed(at), oninput: (text) => (other.name = text) }),
    stepper(`cards of opponent ${at + 1}`, other.rating, (rating) => (other.rating = rating), { min: 0, max: 9, hideLabel: true }),
    button(`Remove opponent ${at + 1}`, () => others.splice(at, 1), { icon: "trash", iconOnly: true, kind: "quiet" }),
  );
}

export function turnOrder(view) {
  const { order } = view.game;
  if (!order) return null;
  const place = (name, at) => h("li", { key: at, "aria-current": at === order.turn && "step" }, name);
  return h(
    "section.dg-order",
    { "aria-label": "Order of turns" },
    h("span.eyebrow", `Round ${order.round}`),
    h("ol.grow", order.names.map(place)),
    button("Next turn", () => send("next-turn"), { small: true, icon: "next" }),
    runsTable() && button("End fight", () => send("end-combat"), { small: true, kind: "quiet" }),
  );
}
