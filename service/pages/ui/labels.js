// The labels on the camera's picture. They are measured, and then placed so that none covers another.

import { h, onRefresh } from "../core/dom.js";

const GAP = 2;
const layers = new Set();
const resizing = new ResizeObserver(arrangeAll);
let queued = false;

onRefresh(() => {
  if (queued || !layers.size) return;
  queued = true;
  queueMicrotask(arrangeAll); // After every page and sheet has been drawn.
});

/** Each outline is `{points, label, tone}`. The first have the first choice of place. */
export function labels(outlines) {
  const mount = (layer) => {
    layers.add(layer);
    resizing.observe(layer);
  };
  const describe = ({ points, label, tone }) => {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return h("span.camera-name", { "data-tone": tone, "data-box": box.join(" ") }, label);
  };
  return h(".camera-names", { mount }, outlines.map(describe));
}

function arrangeAll() {
  queued = false;
  for (const layer of layers) {
    if (layer.isConnected) arrange(layer);
    else if (layers.delete(layer)) resizing.unobserve(layer);
  }
}

/** A label sits on the foot of its outline, or else as near to that as is free. With no room, it is left out. */
function arrange(layer) {
  const [width, height] = [layer.clientWidth, layer.clientHeight];
  const sized = [...layer.children].map((label) => ({ label, w: label.offsetWidth, tall: label.offsetHeight }));
  const within = (value, most) => Math.max(0, Math.min(value, most));
  const placed = [];
  for (const { label, w, tall } of sized) {
    const [left, top, right, bottom] = label.dataset.box.split(" ").map((share, at) => share * (at % 2 ? height : width));
    const columns = [(left + right - w) / 2, left, right - w].map((x) => within(x, width - w));
    const rows = [];
    for (let y = bottom - tall / 2; y >= top - tall; y -= GAP) rows.push(y);
    for (let y = bottom - tall / 2; y <= bottom + tall; y += GAP) rows.push(y);
    const places = rows.flatMap((y) => columns.map((x) => ({ x, y: within(y, height - tall), w, tall })));
    const free = places.find((place) => !placed.some((other) => overlap(place, other)));
    label.style.visibility = free ? "" : "hidden";
    if (!free) continue;
    placed.push(free);
    label.style.translate = `${Math.round(free.x)}px ${Math.round(free.y)}px`;
  }
}

function overlap(a, b) {
  return a.x < b.x + b.w + GAP && b.x < a.x + a.w + GAP && a.y < b.y + b.tall + GAP && b.y < a.y + a.tall + GAP;
}
