// Paints the camera's newest frame on every canvas that shows it, with one request at a time.

import { pause, url } from "../core/api.js";
import { store } from "../core/store.js";

const FRAME_MS = 110;
const RESTING_MS = 500;
const LATE_MS = 2000;
const canvases = new Set();
let running = false;

export function showFrames(canvas) {
  const painted = [...canvases].find((other) => other.isConnected);
  if (painted) copy(painted, canvas);
  canvases.add(canvas);
  if (!running) run();
}

async function run() {
  running = true;
  while (canvases.size) {
    const wait = pause(store.view.camera.status === "live" ? FRAME_MS : RESTING_MS);
    const shown = [...canvases].filter((canvas) => canvas.offsetParent);
    if (!document.hidden && shown.length) {
      const overdue = setTimeout(markLate, LATE_MS, shown);
      await paint(shown).catch(() => {
        markLate(shown);
        return pause(RESTING_MS);
      });
      clearTimeout(overdue);
    }
    await wait;
    for (const canvas of canvases) if (!canvas.isConnected) canvases.delete(canvas);
  }
  running = false;
}

async function paint(shown) {
  const signal = AbortSignal.timeout?.(5000);
  const response = await fetch(url("/api/camera/frame.jpg"), { cache: "no-store", signal });
  if (response.status !== 200) return;
  const frame = await createImageBitmap(await response.blob());
  for (const canvas of shown) copy(frame, canvas);
  frame.close();
}

function copy(frame, canvas) {
  if (canvas.width !== frame.width || canvas.height !== frame.height) {
    Object.assign(canvas, { width: frame.width, height: frame.height });
  }
  canvas.getContext("2d").drawImage(frame, 0, 0);
  canvas.classList.remove("late");
}

/** Outlines come by another road than frames, so over an old frame they would mark bare cloth. */
function markLate(shown) {
  for (const canvas of shown) canvas.classList.add("late");
}
