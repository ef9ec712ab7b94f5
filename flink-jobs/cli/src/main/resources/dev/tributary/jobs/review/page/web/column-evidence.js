// The values behind a proposal about columns or tables, and its code map.

import { bar, el, masked, table, value } from "./dom.js";

const VALUES_SHOWN = 7;
const EXAMPLES = 3;

function card(heading, caption, ...content) {
  return el("div.card", {}, el("header", {}, el("h3", {}, heading), el("small", {}, caption)), content);
}

function unlisted(complete, range) {
  if (complete) return "The sample has no values.";
  if (range.length > 0) return `From about ${range[0]} to ${range[1]}.`;
  return "Its values are rare or personal, so no sample of them is kept.";
}

function sample({ name, from, masked: hidden, values, complete, range }) {
  if (hidden || values.length === 0) {
    return card(name, from, el("p.foot", {}, hidden ? masked() : unlisted(complete, range)));
  }
  const rows = values
    .slice(0, VALUES_SHOWN)
    .map((each) =>
      el(
        "tr",
        {},
        el("td", {}, value(each.value)),
        el("td", {}, bar(each.share)),
        el("td.number.soft", {}, each.share < 0.01 ? "<1%" : `${Math.round(each.share * 100)}%`),
      ),
    );
  const span = range.length > 0 ? ` They range from about ${range[0]} to ${range[1]}.` : "";
  const more =
    (!complete || values.length > VALUES_SHOWN) && el("p.foot", {}, `These are the commonest values.${span}`);
  return card(name, `from ${from}`, el("table.sample", {}, el("tbody", {}, rows)), more);
}

function tableSample({ name, columns }) {
  const examples = (column) =>
    column.masked ? masked() : column.values.slice(0, EXAMPLES).map((each, i) => [i > 0 && ", ", value(each.value)]);
  const rows = columns.map((column) => [column.name, examples(column)]);
  return card(name, "", table(["Column", "Some values"], rows));
}

function codeMap({ codes, columns }, edited, onEdit) {
  const map = new Map(
    edited ? Object.entries(edited) : codes.filter((code) => code.to !== null).map((code) => [code.from, code.to]),
  );
  const field = ({ from }) => {
    const input = el("input", {
      value: map.get(from) ?? "",
      placeholder: "no translation",
      ariaLabel: `Translation of ${from}`,
    });
    input.setAttribute("list", "known-codes");
    input.oninput = () => {
      if (input.value === "") {
        map.delete(from);
      } else {
        map.set(from, input.value);
      }
      onEdit(Object.fromEntries(map));
    };
    return input;
  };
  const known = columns.at(-1).values.map((each) => el("option", { value: each.value }));
  const rows = codes.map((code) => [value(code.from), field(code)]);
  const editor = el("div.codes", {}, table(["Where the source says", "The warehouse will say"], rows));
  return card(
    "Translation",
    "Correct it before you accept, if need be.",
    editor,
    el("datalist", { id: "known-codes" }, known),
  );
}

/** `edited` is the code map as the person left it, if they have changed it. `onEdit` is given each new one. */
export function columnEvidence(evidence, edited, onEdit) {
  const conversions = evidence.conversions.map((each) => [value(each.from), value(each.to)]);
  return [
    el("div.sides", {}, evidence.columns.map(sample), evidence.tables.map(tableSample)),
    evidence.codes.length > 0 && codeMap(evidence, edited, onEdit),
    conversions.length > 0 &&
      card("Conversion", "Some examples", table(["In the source", "In the warehouse"], conversions)),
    evidence.missing.length > 0 &&
      el(
        "p",
        {},
        "Read as no value: ",
        evidence.missing.map((each) => el("span.placed", {}, value(each))),
      ),
  ];
}
