// The decisions that were made, each of which can be taken back.

import { call, load } from "./api.js";
import { button, el, notice } from "./dom.js";
import { EntryList } from "./entry-list.js";
import { kindOf } from "./kinds.js";
import { recordPair } from "./record-pair.js";
import { onChange, store, takeBack } from "./store.js";

function verdict(entry) {
  const [yes, no] = entry.kind === "link" ? ["Linked", "Kept apart"] : ["Accepted", "Rejected"];
  return el(entry.accepted ? "span.pill.good" : "span.pill", {}, entry.accepted ? yes : no);
}

function when(time) {
  const date = new Date(time);
  return Number.isNaN(date.getTime()) ? time : date.toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
}

function describe(entry, pair) {
  return [
    el(
      "div.scroll",
      {},
      el("p.eyebrow", {}, `${kindOf(entry.kind).label} · ${entry.table}`),
      el("h2", {}, entry.title),
      el("p.lead", {}, verdict(entry), entry.by && ` by ${entry.by}`, entry.at && ` on ${when(entry.at)}`),
      entry.why && el("blockquote", {}, entry.why),
      pair && recordPair(pair),
    ),
    el(
      "footer",
      {},
      el("span.soft", {}, "Without this decision Tributary goes by its own judgement, and may ask again."),
      button(".take-back", "Take back", () => takeBack([entry.id])),
    ),
  ];
}

export function decidedTab() {
  const detail = el("section.detail", {});
  const element = el("div.split", {});
  let shown;
  const show = (entry) => {
    const state = entry ? `${entry.id} ${entry.at}` : store.decided.length;
    if (element.hidden || state === shown) {
      return;
    }
    shown = state;
    // A decision can be taken back even when its rows are gone.
    const rows = entry?.kind === "link" ? call("pair", { ids: [entry.id] }).catch(() => ({})) : {};
    const none =
      store.decided.length > 0
        ? notice("No decision fits", "Change the search or the filters.")
        : notice("Nothing is decided yet", "What you accept or reject is listed here, and can be taken back.");
    load(detail, rows, ({ pair }) => (entry ? describe(entry, pair) : none));
  };
  const list = new EntryList({
    aside: verdict,
    further: {
      name: "Decision",
      choices: [
        ["Any decision", () => true],
        ["Accepted", (entry) => entry.accepted],
        ["Rejected", (entry) => !entry.accepted],
      ],
    },
    actions: button("", "Take back", () => takeBack(list.selection.map((entry) => entry.id))),
    onCurrent: show,
  });
  element.append(list.element, detail);
  onChange(() => (list.entries = store.decided));
  return { element, keys: list.keys, count: () => store.decided.length, shown: () => show(list.current) };
}
