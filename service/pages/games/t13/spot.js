// A spot: the card that works, and what lies beneath it.

import { badge, button, cardName, cardPicture, cardSlot, drawnCard, h, icon, send } from "../../ui/index.js";
import { openCounts } from "./editor.js";
import { playOn } from "./playing.js";
import { actsFor, memberOf } from "./words.js";

export function spotView(spot) {
  const [top, ...beneath] = spot.cards;
  const isExtra = spot.id !== spot.member;
  const tool = (label, spoken, onclick, name) =>
    button(label, onclick, { small: true, kind: "quiet", icon: name, "aria-label": `${spoken} ${spot.name}` });
  return h(
    ".t13-spot",
    { key: spot.id, class: top && !top.face_down && "t13-working", "data-tone": top?.crossed ? "failure" : "event" },
    top ? topCard(top) : cardSlot(isExtra ? "Extra pile" : "Empty", { onclick: () => playOn(spot) }),
    h(
      ".t13-effect",
      top ? effect(top) : h("p.hint", "No card is working."),
      spot.locked && h("p.t13-lock", icon("lock"), " Locked until a Crisis"),
    ),
    beneath.length > 0 && h(".t13-beneath", h("span.hint", "Beneath"), beneath.map(coveredCard)),
    h(
      ".row.t13-spot-tools",
      spot.open && !spot.locked && tool("Play", "Play on", () => playOn(spot), "card"),
      spot.locked && tool("Crisis", "Crisis for", () => send("crisis", { spot: spot.id }), "warning"),
      top && tool(top.crossed ? "Uncross" : "Cross", `${top.crossed ? "Uncross" : "Cross"} the card on`, () => send("cross", { key: top.key }), "turn"),
      top && !spot.locked && tool("Discard", "Discard from", () => send("discard", { spot: spot.id }), "trash"),
      top?.reserve && reserveTool(memberOf(spot.member), top.reserve),
    ),
  );
}

/** One tap does what the working card does to a Reserve. How large a new one is, people say. */
function reserveTool(member, change) {
  if (!member.holds_cards || !actsFor(member)) return null;
  const edit = (counts) => () => send("edit", { member: member.id, ...counts });
  const [label, onclick] = {
    open: ["Count the Reserve", () => openCounts(member.id)],
    discard: ["Drop Reserve", member.reserve > 0 && edit({ reserve: 0 })],
    "take-hand": ["Hand to Reserve", edit({ reserve: member.reserve + member.hand, hand: member.hand_limit })],
  }[change];
  return onclick && button(label, onclick, { small: true, kind: "quiet", icon: "cards" });
}

function topCard({ card, key, face_down: isDown, hidden_face: face }) {
  // A back that hides a named face has nothing to correct, and nothing to turn by hand.
  return isDown ? cardPicture(card, { key, tag: face && icon("eye") }) : drawnCard(card, key);
}

function effect(top) {
  if (top.face_down) {
    return [
      h("h3.display", "Face down"),
      h("p", top.turning ? "It turns now." : "It turns when they act."),
      top.hidden_face && h("p.hint", icon("eye"), ` ${cardName(top.hidden_face)}`),
    ];
  }
  return [
    h(".row", h("h3.display", { key: `${top.key} ${top.crossed}` }, top.name), top.crossed && badge("Crossed", "failure")),
    h("p", top.text),
  ];
}

function coveredCard({ card, key, name }) {
  return h("span.t13-covered", { key }, cardPicture(card), name);
}
