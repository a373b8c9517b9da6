// Strips above the game: trouble, a device at the door, the GM's private mode, and the offer of set-up.

import { call, send } from "../core/commands.js";
import { h } from "../core/dom.js";
import { runsTable, store } from "../core/store.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { openCamera } from "./camera-settings.js";
import { newcomers } from "./seats.js";
import { openSetup } from "./setup.js";

export function notices(view) {
  const { table, camera } = view;
  const small = (label, onclick, kind) => button(label, onclick, { small: true, kind });
  const decline = () => call("PATCH", "/api/settings", { fresh: false });
  const withCamera = () => send("private", { on: true, camera: true });
  return h(
    ".notices",
    !store.online &&
      strip("warning", "warning", "The connection is lost. This page catches up when it returns."),
    view.notice && strip("warning", "warning", view.notice),
    camera.status === "lost" &&
      strip(
        "warning",
        "camera",
        camera.message || "The camera is lost.",
        runsTable() && small("Camera", openCamera),
      ),
    newcomers(view),
    view.private &&
      strip(
        "event",
        "lock",
        "Private: only you see these draws, and they leave the game as it was.",
        camera.status === "live" && small("Take the camera too", withCamera),
        small("End", () => send("private", { on: false }), "primary"),
      ),
    table.fresh &&
      !table.demo &&
      runsTable() &&
      strip(
        "plain",
        "star",
        "Play at once, or choose a game and name your players.",
        small("Set up", openSetup, "primary"),
        small("Not now", decline, "quiet"),
      ),
  );
}

function strip(tone, name, text, ...actions) {
  const role = tone === "warning" ? "alert" : null;
  return h(
    ".notice",
    { key: text, "data-tone": tone, role },
    icon(name),
    h("p.grow", text),
    h(".row", actions),
  );
}
