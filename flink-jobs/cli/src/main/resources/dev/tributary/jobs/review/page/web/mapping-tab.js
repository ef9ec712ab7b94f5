// Which source columns fill each column of the warehouse.

import { call, load } from "./api.js";
import { count, el, fill, notice, searchBox, table } from "./dom.js";

const STATUS = {
  new: "Started the column",
  accepted: "Merged by Tributary",
  pinned: "Placed by a person",
  proposed: "Kept apart until someone decides",
};

/** With more source tables than this, a grid would be too wide to read. */
const WIDEST_GRID = 5;

function placed(each, label) {
  const title = `${STATUS[each.status]}: ${each.why}`;
  return el(`span.placed.${each.status}`, { title }, label);
}

function grid({ sources, columns }) {
  const name = (column) => [el("b", {}, column.name), " ", el("small", {}, column.type)];
  if (sources.length > WIDEST_GRID) {
    const from = (column) => column.from.map((each) => placed(each, `${each.source}.${each.column}`));
    return table(
      ["In the warehouse", "Comes from"],
      columns.map((column) => [name(column), from(column)]),
    );
  }
  const from = (column, source) =>
    column.from.filter((each) => each.source === source).map((each) => placed(each, each.column));
  return table(
    ["In the warehouse", ...sources],
    columns.map((column) => [name(column), ...sources.map((source) => from(column, source))]),
  );
}

function card(mapped, open) {
  const summary = `${count(mapped.columns.length, "column")} from ${count(mapped.sources.length, "source table")}`;
  const details = el("details.card", { open }, el("summary", {}, mapped.name, " ", el("small", {}, summary)));
  // A pipeline can have hundreds of tables, so a grid is made only when it is opened.
  details.ontoggle = () => details.open && details.children.length === 1 && details.append(grid(mapped));
  return details;
}

function mentions(mapped, word) {
  const columns = mapped.columns.flatMap((column) => [column.name, ...column.from.map((each) => each.column)]);
  return [mapped.name, ...mapped.sources, ...columns].some((name) => name.toLowerCase().includes(word));
}

export function mappingTab() {
  let tables = [];
  const cards = el("div", {});
  const search = searchBox("Search for a table or a column", () => fill(cards, matching()));
  const matching = () => {
    const found = tables.filter((mapped) => mentions(mapped, search.value.trim().toLowerCase()));
    return found.length > 0
      ? found.map((mapped, i) => card(mapped, i < 5))
      : notice("No tables", "Nothing of that name is in the warehouse.");
  };
  const legend = Object.entries(STATUS).map(([status, text]) => el(`span.placed.${status}`, {}, text));
  const element = el(
    "div.sheet",
    {},
    el("h2", {}, "Where each column comes from"),
    el("p.lead", {}, "Point at a source column to see why it went there."),
    el("p.lead", {}, legend),
    search,
    cards,
  );
  const shown = () =>
    load(cards, call("mapping"), (answer) => {
      tables = answer;
      return matching();
    });
  return { element, shown };
}
