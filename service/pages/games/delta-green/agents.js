// The agents' sheets. One tap picks an agent, and one declares a check.

import {
  badge, button, confirm, h, icon, percent, pips, runsTable, send, stepper, store,
} from "../../ui/index.js";
import { openPlayers } from "../../shell/players.js";
import { editAgent } from "./editor.js";
import { callDamage, callSan } from "./rolls.js";
import { BASIS, breakable, controls, counted, declare } from "./words.js";

const POOL_USES = { ENDURE: "STR checks and damage", ESPRIT: "SAN and WP loss", EXAMINE: "skill checks" };
let chosen = null;

export function agentSheets(view) {
  const { agents } = view.game;
  if (!agents.length) {
    const add = runsTable() && button("Add players", openPlayers, { icon: "people", kind: "primary" });
    return h(".panel.dg-nobody", h("p.hint", "No agents yet."), add);
  }
  const shown = shownAgent(view);
  return [
    agents.length > 1 && h(".dg-roster", { role: "group", "aria-label": "Agents" }, agents.map((agent) => tab(agent, agent === shown))),
    sheet(shown, controls(shown.id)),
  ];
}

export function shownAgent({ game: { agents }, you }) {
  return [chosen, you.player].map((id) => agents.find((agent) => agent.id === id)).find(Boolean) ?? agents[0];
}

function tab(agent, active) {
  const fate = agent.dead ? "Dead" : agent.retired ? "Retired" : `HP ${agent.hp} · SAN ${agent.san}`;
  return h(
    "button.dg-tab",
    { key: agent.id, type: "button", "aria-pressed": active, onclick: () => (chosen = agent.id) },
    h("span.display", agent.name),
    h("span.hint", fate),
  );
}

function sheet(agent, mine) {
  const edit = (change) => send("agent", { agent: agent.id, ...change });
  const blank = agent.points_spent === 0;
  const tool = (label, name, onclick, kind) => button(label, onclick, { icon: name, small: true, kind });
  const out = agent.dead || agent.retired;
  const actions = mine && [
    out ? tool("New agent", "plus", () => startAgain(agent), "primary") : tool("SAN check", "moon", () => callSan(agent)),
    !out && tool("Damage", "dice", () => callDamage(agent)),
    tool(blank ? "Create agent" : "Edit", "edit", () => editAgent(agent.id), blank ? "primary" : "quiet"),
  ];
  const group = (name) => agent.abilities.filter((ability) => ability.group === name);
  const skills = [...group("given"), ...group("skill")];
  const tile = (ability) => abilityTile(agent, ability, mine);
  return h(
    "section.panel.dg-sheet",
    { key: agent.id, "aria-label": `${agent.name}’s sheet` },
    h(".panel-head", h("h2", agent.name, agent.alias && h("small", ` ${agent.player}`)), states(agent), actions),
    h(".dg-stats", group("stat").map(tile)),
    h(".dg-skills", skills.filter((ability) => ability.rating > 0).map(tile)),
    BASIS[agent.basis] && h("p.hint", BASIS[agent.basis]),
    h(".dg-condition", sanity(agent), gauges(agent, mine && edit), tokens(agent, mine && edit)),
    h(".dg-untrained", h("span.hint", "Untrained"), skills.filter((ability) => !ability.rating).map((ability) => untrained(agent, ability, mine))),
    conditions(agent, mine && edit),
    agent.warnings.length > 0 && h("p.dg-warning", icon("warning"), " ", agent.warnings.join(" ")),
  );
}

function states(agent) {
  return [
    agent.dead && badge("Dead", "fumble"),
    agent.retired && badge("Retired", "fumble"),
    agent.insanity === "insane" && badge("Temporarily insane", "warning"),
    agent.penalty > 0 && badge(`−${counted(agent.penalty)}`, "warning"),
  ];
}

function checking(agent, ability, mine) {
  const { check } = store.view.game;
  return {
    key: ability.name,
    type: "button",
    disabled: !mine,
    "aria-label": `Check ${ability.name}: ${counted(Math.max(0, ability.draw))}, ${percent(ability.chance)}`,
    "aria-current": check?.status === "drawing" && check.agent === agent.id && check.skill === ability.name,
    onclick: () => declare("check", { agent: agent.id, skill: ability.name }),
  };
}

function abilityTile(agent, ability, mine) {
  const backs = Array.from({ length: Math.min(ability.rating, 8) }, (_, at) => h("i", { class: at >= ability.draw && "lost" }));
  return h(
    "button.dg-ability",
    checking(agent, ability, mine),
    h("span.dg-ability-name", ability.locked && [icon("lock"), " "], breakable(ability.name)),
    ability.group === "stat" && h("span.dg-rating", ability.rating),
    h("span.dg-backs", backs),
    h("span.dg-chance", percent(ability.chance)),
  );
}

const untrained = (agent, ability, mine) => h("button.dg-chip", checking(agent, ability, mine), ability.name);

function sanity(agent) {
  const { full_san: full, breaking_points: points } = store.view.game.rules;
  const share = (count) => `${(100 * count) / full}%`;
  const next = points.find((point) => !agent.breaking_points.includes(point));
  return h(
    ".dg-sanity",
    h("p", h("span.eyebrow", "SAN "), h("span.dg-figure", agent.san), agent.owed > 0 && [" ", badge(`${agent.owed} owed`, "warning")]),
    h(
      ".dg-meter",
      { "aria-hidden": true },
      h("span.dg-meter-owed", { style: { width: share(agent.san) } }),
      h("span.dg-meter-fill", { style: { width: share(agent.san - agent.owed) } }),
      points.map((point) => h("i", { style: { left: share(point) } })),
    ),
    h("p.hint", `${percent(agent.san_failure)} to fail a check`),
    next && h("p.hint", `Next Disorder at ${next}`),
  );
}

function gauges(agent, edit) {
  const gauge = (label, key, max, format) =>
    edit
      ? stepper(label, agent[key], (value) => edit({ [key]: value }), { min: 0, max, format })
      : h(".stepper", h("span.stepper-label", label), h("span.stepper-value", format(agent[key])));
  return h(
    ".dg-gauges",
    gauge("HP", "hp", agent.max_hp, (hp) => `${hp}/${agent.max_hp}`),
    gauge("WP", "wp", agent.max_wp, (wp) => `${wp}/${agent.max_wp}`),
    gauge("Unnatural", "unnatural", 999, String),
  );
}

function tokens(agent, edit) {
  const pool = ({ pool: name, left, size }) =>
    h(
      ".dg-pool",
      { key: name, title: `For ${POOL_USES[name]}` },
      h("span.eyebrow", name),
      pips(`${name} token`, left, size, edit ? (value) => edit({ tokens: { [name]: value } }) : null),
    );
  return h(".dg-pools", agent.tokens.map(pool));
}

function conditions(agent, edit) {
  const chip = (label, on, change, key) => button(label, () => edit(change), { small: true, pressed: on, disabled: !edit, key });
  const trigger = (disorder, at) => {
    const disorders = agent.disorders.map((each, place) => (place === at ? { ...each, triggered: !each.triggered } : each));
    const label = `${disorder.name || "Unnamed Disorder"}${disorder.triggered ? ": triggered" : ""}`;
    return chip(label, disorder.triggered, { disorders }, at);
  };
  const bonds = agent.bonds.filter((bond) => bond.name).map((bond) => `${bond.name} ${bond.score}`);
  return [
    h(
      ".row",
      chip("Exhausted", agent.exhausted, { exhausted: !agent.exhausted }, "exhausted"),
      agent.disorders.map(trigger),
      chip("Temporarily insane", agent.insanity === "insane", { insanity: agent.insanity === "insane" ? "none" : "insane" }, "insane"),
      h("span.grow"),
      edit && button("Sleep", () => send("rest", { agent: agent.id }), { icon: "moon", small: true, kind: "quiet" }),
    ),
    bonds.length > 0 && h("p", h("span.eyebrow", "Bonds "), bonds.join(" · ")),
  ];
}

async function startAgain(agent) {
  const text = `${agent.player} gets a blank sheet and a full deck, in place of ${agent.name}.`;
  if (!(await confirm({ title: "A new agent?", text, yes: "New agent" }))) return;
  if (await send("new-agent", { agent: agent.id })) await editAgent(agent.id);
}
