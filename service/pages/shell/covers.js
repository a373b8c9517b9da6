// The picture and the line that stand for a game. A back stands in while its screen loads.

import { h } from "../core/dom.js";
import { cardArt } from "../core/store.js";
import { screenOf } from "./screens.js";

export function gameCover(game) {
  const cover = screenOf(game)?.cover;
  return {
    blurb: cover?.blurb,
    picture: h("span.cover", h("img", { src: cardArt(cover?.card ?? "face-down"), alt: "" })),
  };
}
