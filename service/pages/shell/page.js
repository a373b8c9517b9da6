// The whole page: the bars, the game's screen and the column beside it.

import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { icon } from "../ui/icons.js";
import { cameraPanel } from "./camera-panel.js";
import { dock } from "./dock.js";
import { latestCards } from "./latest.js";
import { notices } from "./notices.js";
import { question } from "./question.js";
import { ribbon, watchStage } from "./ribbon.js";
import { screenOf } from "./screens.js";
import { waitingRoom } from "./seats.js";
import { topBar } from "./top-bar.js";

export function page() {
  const { view } = store;
  const screen = view && screenOf(view.table.game);
  if (!screen) return waiting();
  if (view.you.waiting) return waitingRoom(view);
  if (view.you.role === "overlay") return overlay(view, screen);
  return h(
    ".shell",
    { class: view.private && "private" },
    topBar(view),
    h(
      "main.table",
      notices(view),
      h(
        ".columns",
        { key: view.table.id },
        h(".play", h(".stage", { mount: watchStage }, screen.stage(view)), h(".desk", screen.desk(view))),
        h(
          ".beside",
          h(".watch", cameraPanel(view, screen), latestCards(view)),
          h(".side", screen.side(view)),
        ),
      ),
      ribbon(view),
      question(view),
    ),
    dock(view, screen),
  );
}

/** The result alone: in a corner of a transparent page, or filling a dark one if the address ends in #tv. */
function overlay(view, screen) {
  const result = screen.overlay(view);
  const name = h("h1.spoken", view.table.name);
  if (location.hash !== "#tv") return h("main.overlay", name, result);
  const idle = () => h(".waiting", icon("star"), h("h1.display", view.table.name));
  return h("main.showing", result ? h(".overlay", name, result) : idle());
}

function waiting() {
  const text = store.online ? "Laying the table…" : "The table can’t be reached. Still trying…";
  return h("main.waiting", icon("star"), h("h1.display", "deckseer"), h("p.hint", text));
}
