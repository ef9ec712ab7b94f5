// Two records side by side, with each column's share in their score.

import { differences } from "./differences.js";
import { bar, count, el, masked } from "./dom.js";

/** The share that fills a bar, in bits. */
const FULL_BAR = 12;

function share(bits) {
  if (bits === null) {
    return null;
  }
  const side = bits < 0 ? ".against" : ".for";
  const figure = `${bits < 0 ? "−" : "+"}${Math.abs(bits).toFixed(1)}`;
  return el(`span.share${side}`, {}, bar(Math.abs(bits) / FULL_BAR, side), el("span", {}, figure));
}

function line(field, scored) {
  const values = field.masked
    ? [el("td", { colSpan: 2 }, masked(), " ", field.agreement)]
    : differences(field.first, field.second).map((each) => el("td", {}, each));
  // A column that played no part, such as each source's own number for the row, is toned down.
  return el(
    scored && field.share === null ? "tr.unused" : "tr",
    {},
    el("th", { scope: "row" }, field.column),
    values,
    scored && el("td", {}, share(field.share)),
  );
}

function companions(side) {
  const more = side.entityRows - 1 - side.others.length;
  return (
    side.others.length > 0 &&
    el(
      "ul",
      {},
      side.others.map((other) => el("li", {}, el("bdi", {}, other.label), " ", el("small", {}, other.source))),
      more > 0 && el("li.soft", {}, `and ${count(more)} more`),
    )
  );
}

export function recordPair(pair) {
  const scored = pair.fields.some((field) => field.share !== null);
  const sides = [pair.first, pair.second];
  const head = el(
    "tr",
    {},
    el("td", {}),
    sides.map((side) => el("th", {}, side.source)),
    scored && el("th", {}, "Against or for a match"),
  );
  const linked =
    !pair.together &&
    sides.some((side) => side.others.length > 0) &&
    el(
      "tr.companions",
      {},
      el("th", { scope: "row" }, "Already one with"),
      sides.map((side) => el("td", {}, companions(side))),
      scored && el("td", {}),
    );
  const lines = pair.fields.map((field) => line(field, scored));
  return el(
    "div.card",
    {},
    el("table.pair", {}, el("thead", {}, head), el("tbody", {}, lines, linked)),
    scored && el("p.foot", {}, "Each point doubles or halves the odds. A rare value that agrees counts for more."),
  );
}
