// A second device for a seat that is taken: its wait, and the question put to those who may let it in.

import { call } from "../core/commands.js";
import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { cardPicture } from "../ui/card.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/** While this is set, the join page takes a device that comes back to have been refused. */
const ASKED = "deckseer-asked";

const nameOf = (player) => store.view.players.find((each) => each.id === player)?.name;

export function forgetTheWait({ you }, before) {
  if (before?.you.waiting && !you.waiting) sessionStorage.clear();
}

export function waitingRoom({ you, table }) {
  const name = nameOf(you.waiting);
  const withdraw = async () => {
    sessionStorage.removeItem(ASKED);
    if (await call("POST", "/api/leave", {})) location.replace("/join");
  };
  return h(
    "main.anteroom",
    h("p.eyebrow", table.name),
    cardPicture("face-down", { size: "large" }),
    h("h1", `Waiting for ${name}’s seat`),
    h("p.lead", "Another device has it, and a seat can hold secrets."),
    h("p", "Ask for a tap on “Let in”: on that device, on the GM’s, or on the computer that runs the table."),
    h("p.hint", { role: "status" }, store.online ? "This page goes on by itself." : "Reconnecting…"),
    button("Choose another seat", withdraw),
  );
}

export function newcomers(view) {
  const asking = (device) => {
    const whose = device.player === view.you.player ? "your" : `${nameOf(device.player)}’s`;
    const answer = (allow) => () => call("POST", `/api/devices/${encodeURIComponent(device.id)}/seat`, { allow });
    return h(
      ".notice",
      { key: device.id, "data-tone": "event", role: "alert" },
      icon("phone"),
      h("p.grow", `Another device asks for ${whose} seat, and would see its secrets.`),
      h(
        ".row",
        button("Let in", answer(true), { small: true, kind: "primary" }),
        button("Refuse", answer(false), { small: true }),
      ),
    );
  };
  return view.newcomers.map(asking);
}
