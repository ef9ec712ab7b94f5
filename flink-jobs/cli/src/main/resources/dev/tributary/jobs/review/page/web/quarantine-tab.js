// The rows that could not be loaded, by reason.

import { call, load } from "./api.js";
import { count, el, notice } from "./dom.js";

const LONGEST_EXAMPLE = 600;

function example({ file, reason, raw }) {
  const values = raw.length > LONGEST_EXAMPLE ? `${raw.slice(0, LONGEST_EXAMPLE)}…` : raw;
  return el(
    "div.example",
    {},
    el("div.soft", {}, reason, file && !reason.includes(file) && ` (${file})`),
    el("bdi", {}, values),
  );
}

function card({ source, reason, rows, examples, remedy }) {
  return el(
    "div.card.reason",
    {},
    el("h3", {}, `${count(rows, "row")} of ${source}`),
    el("p", {}, reason),
    el("p.soft", {}, remedy),
    examples.map(example),
  );
}

function describe(reasons) {
  if (reasons.length === 0) {
    return notice("The quarantine is empty", "A row that cannot be loaded would wait here, with the reason.");
  }
  const rows = reasons.reduce((sum, each) => sum + each.rows, 0);
  return [
    el("h2", {}, `${count(rows, "row")} in quarantine`),
    el("p.lead", {}, "None is lost. Each is loaded as soon as its cause is mended."),
    reasons.map(card),
  ];
}

export function quarantineTab() {
  const element = el("div.sheet", {});
  return { element, shown: () => load(element, call("quarantine"), describe) };
}
