// The banner: the check, roll or contest in play, its cards, and the cards still to draw.

import {
  banner, bars, button, cardPicture, cardSlot, drawnCard, h, invitation, percent, resultBanner, send, store, swapOffer,
} from "../../ui/index.js";
import { BASIS, actionOf, agentOf, chanceText, counted } from "./words.js";

const MOST_CARDS = 8;
const OUTCOMES = { critical: "Critical success", success: "Success", failure: "Failure", fumble: "Fumble" };
const UNITS = { plain: "", damage: "damage", lethal: "damage", wp: "WP lost", san: "SAN lost" };

export function actionBanner(view) {
  const { check, roll, contest, held } = view.game;
  if (held.length && actionOf(view.game)?.status !== "drawing") return framed(heldBanner(held));
  if (isEvent(view)) return framed(resultBanner());
  if (contest) return framed(contestBanner(contest), "dg-contest");
  if (roll) return framed(rollBanner(roll, check));
  return framed(check ? checkBanner(check) : idleBanner(view));
}

function framed(content, extra) {
  const { game, you } = store.view;
  const status = you.role !== "overlay" && actionOf(game)?.status;
  const close = button(status === "drawing" ? "Cancel this draw" : "Clear the table", () => send("clear"), { icon: "close", iconOnly: true, kind: "quiet" });
  return h(".dg-stage", { class: extra }, content, status && close);
}

/** Whether the latest thing to happen was a death, a Disorder or the like, which has no cards. */
function isEvent({ result, history }) {
  return result && !result.cards.length && ["event", "fumble"].includes(result.tone) && result.at === history[0]?.at;
}

function idleBanner(view) {
  const text = view.game.agents.length
    ? "Tap a stat or a skill to declare a check, then draw."
    : "Add the players, and each gets an agent’s sheet.";
  return banner({ eyebrow: "Delta Green", headline: "Call a check", text, cards: [cardPicture("face-down")] });
}

function heldBanner(held) {
  return banner({
    id: "held",
    eyebrow: `${counted(held.length)} held`,
    headline: "Which check?",
    text: "Tap a stat or a skill to claim these cards. Swept away, they count for nothing.",
    cards: held.slice(-MOST_CARDS).map((laid) => drawnCard(laid.card, laid.key)),
  });
}

function checkBanner(check) {
  const { cards, outcome, loss, used } = check;
  const eyebrow = [check.name, check.skill, loss].filter(Boolean).join(" · ");
  const laid = cards.map((each, at) => drawnCard(each.card, each.key, { dim: at >= used, selected: (each.counts && used > 1) || undefined }));
  const shown = [...laid.slice(Math.max(0, used - MOST_CARDS)), ...slots(cards.length, check.left)].slice(0, MOST_CARDS);
  const id = `${eyebrow} ${outcome} ${cards[used - 1]?.key}`;
  const swap = swapOffer(cards.map((each) => each.key));
  if (outcome) {
    const headline = loss ? (outcome === "success" ? "SAN holds" : "SAN fails") : OUTCOMES[outcome];
    const subline = loss ? (check.lost === "0" ? "No loss" : `Lose ${check.lost}`) : check.status === "pending" && "For now";
    return banner({ id, tone: outcome, eyebrow, headline, subline, text: check.text, cards: shown }, swap);
  }
  const { success, critical, fumble } = check.odds;
  const headline = cards.length ? `${check.left} more` : `Draw ${check.left}`;
  const subline = `${chanceText(success.chance, check.basis)} to ${loss ? "hold" : "succeed"}`;
  const detail = [
    check.basis === "exact" && `Exactly ${success.exactly}`,
    critical && `critical ${percent(critical.chance)}`,
    fumble && `fumble ${percent(fumble.chance)}`,
  ];
  return banner(
    { id, eyebrow, headline, subline, text: check.text, cards: shown },
    small(detail.filter(Boolean).join(" · ")),
    small(BASIS[check.basis]),
    swap,
  );
}

function rollBanner(roll, sanCheck) {
  const drawing = roll.status === "drawing";
  const picture = (each) => drawnCard(each.card, each.key, { dim: !each.counts });
  const recent = roll.cards.filter((each, at) => each.counts || at >= roll.cards.length - 4);
  const sanCard = sanCheck?.cards.slice(0, 1).map((each) => drawnCard(each.card, each.key, { tag: "SAN" })) ?? [];
  const cards = [...sanCard, ...recent.slice(-MOST_CARDS).map(picture), drawing && cardSlot("?")];
  const id = `${roll.title} ${roll.status === "drawing"} ${roll.total}`;
  if (drawing && sanCheck && !roll.cards.length) {
    const headline = sanCheck.outcome === "success" ? "SAN holds" : "SAN fails";
    const words = { headline, subline: `Lose ${sanCheck.lost}`, text: `${sanCheck.text} ${roll.text}` };
    return banner({ id, tone: sanCheck.outcome, eyebrow: `${sanCheck.name} · SAN · ${sanCheck.loss}`, cards, ...words });
  }
  if (drawing) {
    const { death } = roll.odds;
    const subline = death && `${chanceText(death.chance, roll.basis)} to kill`;
    const deck = roll.deck ? `From ${roll.deck}’s deck.` : "From the Handler’s deck.";
    const words = { headline: roll.cards.length ? "Draw on" : "Draw", subline, text: `${roll.text} ${deck}` };
    return banner({ id, eyebrow: roll.title, cards, ...words }, faceOdds(roll), small(BASIS[roll.basis]));
  }
  const deadly = roll.killed || roll.status === "fatal";
  return banner(
    {
      id,
      tone: deadly ? "fumble" : roll.target && roll.total ? "failure" : "plain",
      eyebrow: roll.title,
      headline: roll.killed ? "It kills" : String(roll.total),
      subline: !roll.killed && UNITS[roll.purpose],
      text: roll.text,
      cards,
    },
    swapOffer(roll.cards.map((each) => each.key)),
  );
}

function faceOdds({ faces }) {
  if (!faces.length) return null;
  if (faces.every((face) => face.exactly === faces[0].exactly)) return small(`Each face: exactly ${faces[0].exactly}`);
  const items = faces.map((face, at) => ({ label: at + 1, value: face.chance, text: Math.round(face.chance * 100) }));
  return h(".dg-faces", bars("Chance of each face, in percent", items));
}

function contestBanner(contest) {
  const { sides, winner, initiative } = contest;
  const drawing = contest.status === "drawing";
  const next = sides[contest.next];
  const agentsLose = winner != null && !sides[winner].agent && sides.some((side) => side.agent);
  const won = winner == null ? "Nobody wins" : `${sides[winner].name} ${initiative ? "goes first" : "wins"}`;
  return banner(
    {
      id: `${contest.text} ${drawing}`,
      tone: drawing ? "plain" : winner == null ? "fumble" : initiative ? "event" : agentsLose ? "failure" : "success",
      eyebrow: initiative ? "Initiative" : "Opposed check",
      headline: drawing ? `${next.name} draws ${next.left}` : won,
      subline: contest.status === "pending" && "For now",
      text: contest.text.replace(/^Initiative: /, "") || invitation(),
    },
    h("ul.dg-sides", sides.map((side, at) => sideTile(side, at, contest))),
    drawing && small(BASIS[contest.basis]),
  );
}

function sideTile(side, at, contest) {
  const cards = [...side.cards.map((each) => drawnCard(each.card, each.key)), ...slots(side.cards.length, side.left)];
  return h(
    "li.dg-side",
    { key: at, class: [at === contest.next && "next", at === contest.winner && "won"] },
    h(".cards", { style: { "--count": cards.length } }, cards),
    h("strong", agentOf(side.agent)?.name ?? side.name),
    h("span.hint", [!contest.initiative && side.skill, contest.status === "drawing" && side.chance && `wins ${percent(side.chance.chance)}`].filter(Boolean).join(" · ")),
  );
}

/** A place for each card due. Once some are drawn, one place stands for the rest, to leave them in view. */
function slots(drawn, left) {
  if (drawn && left) return [cardSlot(`+${left}`)];
  return Array.from({ length: Math.min(left, MOST_CARDS) }, (_, at) => cardSlot(String(at + 1)));
}

const small = (text) => text && h("p.hint", text[0].toUpperCase() + text.slice(1));
