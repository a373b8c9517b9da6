// Starts the page.

import { onRefresh, refresh, render } from "./core/dom.js";
import { follow } from "./core/live.js";
import { onView } from "./core/store.js";
import { announce } from "./shell/announcer.js";
import { keepAwake } from "./shell/awake.js";
import { listenForKeys } from "./shell/keys.js";
import { page } from "./shell/page.js";
import { forgetTheWait } from "./shell/seats.js";

function noteTv() {
  document.documentElement.classList.toggle("tv", location.hash === "#tv");
  refresh();
}

onRefresh(() => render(document.getElementById("app"), page()));
onView(announce);
onView(forgetTheWait);
onView((view) => {
  document.title = `${view.table.name} · deckseer`;
  document.documentElement.dataset.role = view.you.role;
});
addEventListener("hashchange", noteTv);
noteTv();
follow();
listenForKeys();
keepAwake();
