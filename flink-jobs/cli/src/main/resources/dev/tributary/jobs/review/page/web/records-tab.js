// The links that were made, and a search for any two rows to link or part.

import { call, debounced, load } from "./api.js";
import { button, count, el, notice, offer, percent, searchBox } from "./dom.js";
import { effect, noteField } from "./effect.js";
import { recordPair } from "./record-pair.js";
import { onChange, settle, store } from "./store.js";

const TYPING_MILLISECONDS = 250;

const table = el("select.table", { ariaLabel: "Table", onchange: () => reset() });
const search = searchBox(
  "Search by name, date or any value",
  debounced(() => find(), TYPING_MILLISECONDS),
);
const modes = [
  button(".links", "Links made", () => choose(modes[0])),
  button(".any-rows", "Find two rows", () => choose(modes[1])),
];
const results = el("div.viewport", {});
const detail = el("section.detail", {});
const split = el(
  "div.split",
  {},
  el("section.list", {}, el("div.filters", {}, search, el("span.modes", {}, modes), table), results),
  detail,
);
const unlinked = notice(
  "No table is linked",
  "Records are compared only in a table that the pipeline file gives link: true.",
);
const element = el("div.whole", {}, split, unlinked);
/** The rows that are being compared: none, one or two. They stay while the search changes. */
let picked = [];

function choose(mode) {
  for (const each of modes) {
    each.ariaPressed = String(each === mode);
  }
  reset();
}

function reset() {
  pick([]);
  find();
}

function isPicked(row) {
  return picked.some((each) => each.handle === row.handle);
}

function result(rows, title, subtitle, aside, onclick) {
  const words = el("span.words", {}, el("b", {}, title), el("small", {}, subtitle));
  return Object.assign(el("button.row", { type: "button", onclick }, words, aside), { rows });
}

function linkResult({ first, second, score }) {
  const title = first.label === second.label ? first.label : `${first.label} ↔ ${second.label}`;
  const rows = [first, second];
  return result(rows, title, `${first.source} and ${second.source}`, el("span.score", {}, percent(score)), () =>
    pick(rows),
  );
}

function rowResult(row) {
  const aside = row.entityRows > 1 && el("span.pill", {}, `one of ${count(row.entityRows)}`);
  const toggle = () =>
    pick(isPicked(row) ? picked.filter((each) => each.handle !== row.handle) : [...picked.slice(0, 1), row]);
  return result([row], row.label, `${row.source} · ${row.rest}`, aside, toggle);
}

async function find() {
  if (table.value === "") {
    return;
  }
  const links = modes[0].ariaPressed === "true";
  await load(results, call(links ? "links" : "rows", { table: table.value, words: search.value }), (found) => [
    found.items.map(links ? linkResult : rowResult),
    found.items.length === 0 && el("p.foot", {}, links ? "No links were found." : "No rows were found."),
    found.more &&
      el(
        "p.foot",
        {},
        `These are the ${links ? "least certain" : "first"} ${found.items.length}. Search to see others.`,
      ),
  ]);
  markPicked();
}

function markPicked() {
  for (const row of results.querySelectorAll(".row")) {
    row.ariaCurrent = row.rows.every(isPicked) ? "true" : null;
  }
}

function comparison(request, { pair, ifLinked, ifParted }) {
  const note = noteField();
  const decide = (together) => async () => {
    pick([]);
    await settle(request, together, note.value);
    find();
  };
  const [part, link] = pair.together ? ["Part them", "Confirm the link"] : ["Keep them apart", "Link them"];
  return [
    el(
      "div.scroll",
      {},
      el("p.eyebrow", {}, request.table),
      el("h2", {}, pair.together ? "These rows are one record" : "These rows are separate records"),
      el(
        "p.lead",
        {},
        pair.score !== null && el("span.pill", {}, `${percent(pair.score)} likely the same`),
        " ",
        pair.why,
      ),
      recordPair(pair),
      el("div.effects", {}, effect("If you link them", ifLinked), effect("If you part them", ifParted)),
    ),
    el("footer", {}, note, button(".part", part, decide(false)), button(".primary.link", link, decide(true))),
  ];
}

function pick(rows) {
  picked = rows;
  markPicked();
  if (rows.length === 2) {
    const request = { table: table.value, first: rows[0].handle, second: rows[1].handle };
    load(detail, call("pair", request), (answer) => comparison(request, answer));
    return;
  }
  const hint =
    modes[0].ariaPressed === "true"
      ? notice(
          "Links that were made",
          "The least certain come first. Pick one to see why, and to part it if it is wrong.",
        )
      : rows.length === 0
        ? notice("Pick two rows", "Search for a row and pick it, then for the other. You can then link or part them.")
        : notice("Now pick the other row", `You have picked ${rows[0].label}, of ${rows[0].source}.`);
  load(detail, hint, () => hint);
}

export function recordsTab() {
  choose(modes[0]);
  onChange(() => {
    const before = table.value;
    offer(
      table,
      store.linkedTables.map((name) => [name, name]),
    );
    split.hidden = store.linkedTables.length === 0;
    unlinked.hidden = !split.hidden;
    if (table.value !== before && !element.hidden) {
      reset();
    }
  });
  unlinked.hidden = true;
  return { element, shown: find };
}
