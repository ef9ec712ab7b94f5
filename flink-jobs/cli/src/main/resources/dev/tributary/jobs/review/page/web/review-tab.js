// The open proposals: one is shown with its evidence and its effect, and is accepted or rejected.

import { call, debounced, load } from "./api.js";
import { columnEvidence } from "./column-evidence.js";
import { button, el, notice, percent } from "./dom.js";
import { confirmMany, effect, noteField } from "./effect.js";
import { EntryList } from "./entry-list.js";
import { kindOf } from "./kinds.js";
import { recordPair } from "./record-pair.js";
import { accept, onChange, reject, store } from "./store.js";

const STEPPING_MILLISECONDS = 40;
const TYPING_MILLISECONDS = 300;

const detail = el("section.detail", {});
const note = noteField();
/** By id, the code maps that have been edited. They last while the page is open. */
const edits = {};
let shown;
/** The id of the entry whose evidence has come, or has failed to. A key decides no other. */
let seen;

function confidence(entry) {
  if (entry.kind === "link") {
    return el("span.score", {}, percent(entry.confidence));
  }
  return el(entry.sure ? "span.pill.good" : "span.pill", {}, entry.sure ? "Safe" : "Check");
}

function editsOf(ids) {
  return Object.fromEntries(ids.filter((id) => id in edits).map((id) => [id, edits[id]]));
}

function record(accepting, ids, why) {
  return accepting ? accept(ids, why, editsOf(ids)) : reject(ids, why);
}

function decideCurrent(accepting) {
  if (list.current && list.current.id === seen) {
    record(accepting, [seen], note.value);
  }
}

function decide(accepting) {
  const entries = list.selection;
  const ids = entries.map((entry) => entry.id);
  if (ids.length === 0) {
    decideCurrent(accepting);
  } else {
    confirmMany(accepting, entries, editsOf(ids), (why) => record(accepting, ids, why));
  }
}

function effects(entry, ifAccepted, ifRejected) {
  const { yes, no } = kindOf(entry.kind);
  return el("div.effects", {}, ifAccepted(`If you choose “${yes}”`), effect(`If you choose “${no}”`, ifRejected));
}

function ruleBody(entry, evidence) {
  const outcome = el("div.outcome", {});
  let heading;
  const workOut = () =>
    load(outcome, call("effect", { ids: [entry.id], codes: editsOf([entry.id]) }), ({ sentences, details }) =>
      effect(heading, sentences, details),
    );
  // It reads whole tables, so it waits to see whether the person stays on this entry, or goes on typing.
  const later = debounced(() => outcome.isConnected && workOut(), TYPING_MILLISECONDS);
  const soon = () => {
    outcome.ariaBusy = "true";
    later();
  };
  const onEdit = (codes) => {
    edits[entry.id] = codes;
    soon();
  };
  const ifAccepted = (text) => {
    heading = text;
    soon();
    return outcome;
  };
  return [
    columnEvidence(evidence, edits[entry.id], onEdit),
    effects(entry, ifAccepted, ["Nothing changes, and you are not asked again."]),
  ];
}

function linkBody(entry, { pair, ifLinked, ifParted }) {
  return [recordPair(pair), effects(entry, (heading) => effect(heading, ifLinked), ifParted)];
}

/** A reason may start with a value or a name, whose case must stay. */
function sentence(text) {
  return text
    .replace(/^(?=(both|each|its?|other|the|their) )./, (letter) => letter.toUpperCase())
    .replace(/[^.]$/, "$&.");
}

function describe(entry) {
  const { label, question, yes, no } = kindOf(entry.kind);
  const isLink = entry.kind === "link";
  const body = el("div.evidence", {});
  const answer = call(isLink ? "pair" : "evidence", { ids: [entry.id] });
  load(body, answer, (evidence) => (isLink ? linkBody : ruleBody)(entry, evidence)).then(() => {
    seen = body.isConnected ? entry.id : seen;
  });
  const lead = isLink ? el("span.pill", {}, `${percent(entry.confidence)} likely`) : el("b", {}, `${entry.title}.`);
  note.value = "";
  return [
    el(
      "div.scroll",
      {},
      el("p.eyebrow", {}, `${label} · ${entry.table}`),
      el("h2", {}, question),
      el("p.lead", {}, lead, " ", sentence(entry.reason)),
      body,
    ),
    el(
      "footer",
      {},
      note,
      button(".quiet", "Skip", () => list.move(1), "J"),
      button(".reject", no, () => decideCurrent(false), "R"),
      button(".primary.accept", yes, () => decideCurrent(true), "A"),
    ),
  ];
}

const showCurrent = debounced(() => {
  const none =
    store.open.length > 0
      ? notice("No entry fits", "Change the search or the filters.")
      : notice("Nothing awaits a decision", "New proposals appear here as the sources change.");
  detail.replaceChildren(...(list.current ? describe(list.current) : [none]));
  detail.inert = false;
}, STEPPING_MILLISECONDS);

const list = new EntryList({
  aside: confidence,
  further: {
    name: "Confidence",
    choices: [
      ["Any certainty", () => true],
      ["Safe: no guess", (entry) => entry.sure],
      ["Links from 90%", (entry) => entry.kind === "link" && entry.confidence >= 0.9],
      ["Links from 50%", (entry) => entry.kind === "link" && entry.confidence >= 0.5],
      ["Links under 50%", (entry) => entry.kind === "link" && entry.confidence < 0.5],
    ],
  },
  actions: [button(".reject", "Reject", () => decide(false)), button(".primary.accept", "Accept", () => decide(true))],
  onCurrent: (entry) => {
    const state = entry ? entry.id : store.open.length > 0;
    if (state !== shown) {
      [shown, seen, detail.inert] = [state, undefined, true];
      showCurrent();
    }
  },
});

export function reviewTab() {
  onChange(() => (list.entries = store.open));
  return {
    element: el("div.split", {}, list.element, detail),
    keys: { ...list.keys, a: () => decide(true), r: () => decide(false), n: () => note.focus() },
    count: () => store.open.length,
  };
}
