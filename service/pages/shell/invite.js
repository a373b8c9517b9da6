// Bringing other devices to the table, and for the GM, sending them away.

import { url } from "../core/api.js";
import { call } from "../core/commands.js";
import { h, refresh } from "../core/dom.js";
import { store } from "../core/store.js";
import { badge, button, field, segmented } from "../ui/controls.js";
import { confirm, openSheet } from "../ui/sheet.js";
import { newcomers } from "./seats.js";

const ROLES = { gm: "GM", table: "Table screen", player: "Player", overlay: "Overlay" };

export function openInvite() {
  let codes = null;
  let shown = "join";
  const load = async () => {
    codes = await call("GET", "/api/codes");
    refresh();
  };
  const revoke = async (device) => {
    const text = `${device.name} is shut out, and the code it joined with is replaced.`;
    if (!(await confirm({ title: "Revoke this device?", text, yes: "Revoke", danger: true }))) return;
    await call("DELETE", `/api/devices/${encodeURIComponent(device.id)}`);
    await load();
  };
  load();
  const body = () =>
    codes &&
    h(
      ".split.even",
      h(
        ".stack.invite",
        codes.gm &&
          segmented(
            "Whose code",
            [
              ["join", "Players"],
              ["gm", "Another GM device"],
            ],
            shown,
            (each) => (shown = each),
          ),
        invitation(codes[shown]),
      ),
      h(
        ".stack",
        newcomers(store.view),
        h("h3.eyebrow", "For a stream or a TV"),
        link("A transparent overlay, for an OBS browser source", codes.overlay_url),
        link("The result on a dark page, for a TV", `${codes.overlay_url}#tv`),
        h("h3.eyebrow", codes.gm ? "Devices" : "For the GM"),
        codes.gm
          ? devices(revoke)
          : h("p.hint", "The GM joins with the GM code, which the laptop printed when deckseer started."),
      ),
    );
  return openSheet({ title: "Invite a device", size: "wide", body });
}

function link(label, address) {
  return field(label, address, { readonly: true, maxlength: null, onfocus: (event) => event.target.select() });
}

function invitation({ code, qr, url: address }) {
  return [
    h("img.qr", { src: url(qr, { v: code }), alt: "A QR code that joins this table" }),
    h("p.hint", `Scan it on the same Wi-Fi, or open ${new URL(address).host} and type`),
    h("p.code", code),
  ];
}

function devices(revoke) {
  const { devices: all, players, you } = store.view;
  const entry = (device) => {
    const seat = players.find((player) => player.id === device.player)?.name;
    const role = seat && seat !== device.name ? seat : ROLES[device.role];
    const state = device.waiting ? "waiting for the seat" : device.online ? "online" : "away";
    return h(
      "li.row",
      { key: device.id },
      h(".grow", h("strong", device.name), h("p.hint", `${role} · ${state}`)),
      device.id === you.device
        ? badge("This device")
        : button("Revoke", () => revoke(device), {
            small: true,
            kind: "danger",
            "aria-label": `Revoke ${device.name}`,
          }),
    );
  };
  return h("ul.stack", all.map(entry));
}
