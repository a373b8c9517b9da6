// The camera's picture, with each card outlined and named.

import { h } from "../core/dom.js";
import { cardName, store } from "../core/store.js";
import { correctDraw } from "./draws.js";
import { showFrames } from "./frames.js";
import { icon } from "./icons.js";
import { labels } from "./labels.js";

const WITHOUT_PICTURE = {
  none: "No camera",
  starting: "Starting the camera…",
  lost: "The camera is lost",
  ended: "The video has ended",
  live: "The camera is hidden for now",
};
const MOST_NAMES = 12;

/**
 * `marks` outline groups of draws: each `{keys, label, tone}`. `zoneName(zone)` labels the zones, which
 * are hidden without it. `still` turns off tapping a card, and `children` lie over the picture.
 */
export function cameraView({ marks = [], zoneName, still } = {}, ...children) {
  const { camera, zones } = store.view;
  const [width, height] = camera.size ?? [16, 9];
  const frame = { style: { "--shape": width / height } };
  if (!camera.picture || !camera.size) {
    const words = camera.paused ? "The camera is paused" : WITHOUT_PICTURE[camera.status];
    return h(".camera.blank", frame, h("p", icon(camera.paused ? "pause" : "camera"), words), children);
  }
  const groups = marks
    .map((mark) => ({ ...mark, points: hull(cornersOf(mark.keys)) }))
    .filter((m) => m.points.length);
  const grouped = new Set(groups.flatMap((mark) => mark.keys));
  const loose = camera.cards.filter(
    (card) => !grouped.has(card.key) && card.card !== "face-down" && !(card.sure && inDiscards(card)),
  );
  const tap = (card) => (card.key && !still ? () => correctDraw(card.key, card.card, card.reversed) : null);
  return h(
    ".camera",
    { ...frame, class: [camera.status !== "live" && "stale", (!store.online || camera.status === "lost") && "blind"] },
    h("canvas", { mount: showFrames, role: "img", "aria-label": "The table, as the camera sees it" }),
    zoneName &&
      zones.map((zone) => h(".camera-zone", { style: boxStyle(zone.box) }, h("span", zoneName(zone)))),
    h(
      "svg.camera-lines",
      { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
      camera.cards.map((card) =>
        h("polygon.outline", {
          class: [!card.sure && "unsure", !card.key && "unplayed"],
          points: card.corners.join(" "),
          onclick: tap(card),
        }),
      ),
      groups.map((mark) => h("polygon.mark", { points: mark.points.join(" "), "data-tone": mark.tone })),
    ),
    labels([
      ...groups.filter((mark) => mark.label),
      ...loose
        .slice(-MOST_NAMES)
        .map((card) => ({
          points: card.corners,
          label: card.sure ? (card.name ?? cardName(card.card)) : "?",
        })),
    ]),
    children,
  );
}

/** Whether a card in the camera's view lies in a zone for the discards. */
export function inDiscards({ corners }) {
  const [x, y] = [0, 1].map((axis) => (corners[0][axis] + corners[2][axis]) / 2);
  const holds = ([left, top, right, bottom]) => left <= x && x <= right && top <= y && y <= bottom;
  return store.view.zones.some((zone) => zone.kind === "discards" && holds(zone.box));
}

export function boxStyle([left, top, right, bottom]) {
  const share = (part) => `${100 * part}%`;
  return { left: share(left), top: share(top), width: share(right - left), height: share(bottom - top) };
}

function cornersOf(keys) {
  return store.view.camera.cards.filter((card) => keys.includes(card.key)).flatMap((card) => card.corners);
}

/** The convex hull, by the monotone chain. */
function hull(points) {
  const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const side = (sorted) => {
    const chain = [];
    for (const point of sorted) {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...side(sorted), ...side(sorted.reverse())];
}
