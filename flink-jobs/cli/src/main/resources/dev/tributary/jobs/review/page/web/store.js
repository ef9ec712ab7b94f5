// The open proposals and the decisions made, and all that changes them.

import { call } from "./api.js";
import { confirmLosses } from "./effect.js";
import { tell, warn } from "./toast.js";

export const store = { pipeline: "", running: false, open: [], decided: [], linkedTables: [] };

const listeners = [];
/** The ids whose decisions are on their way. They leave the list at once, so that the next entry can be read. */
const pending = new Set();
/** For each decision made on this page, the last first, the ids that undo takes back. */
const history = [];
let queue = Promise.resolve();
let waiting = 0;
/** How many of those that wait only read the list. */
let refreshing = 0;

export function onChange(listener) {
  listeners.push(listener);
}

function publish(changes) {
  Object.assign(store, changes);
  store.open = store.open.filter((entry) => !pending.has(entry.id));
  for (const listener of listeners) {
    listener();
  }
}

/** Runs work after all that came before it, so that decisions are recorded in the order in which they were made. */
function inTurn(work) {
  waiting++;
  document.body.dataset.saving = "true";
  queue = queue.then(async () => {
    try {
      await work();
    } catch (failure) {
      warn(failure.message);
    }
    if (waiting === 1) {
      await call("list").then(publish, (failure) => warn(failure.message));
    }
    document.body.dataset.saving = String(--waiting > 0);
  });
  return queue;
}

export function refresh() {
  refreshing++;
  return inTurn(() => {}).finally(() => refreshing--);
}

/** Whether leaving the page now could lose a decision. */
export function isDeciding() {
  return waiting > refreshing;
}

export function isSaving() {
  return waiting > 0;
}

/** Asks first if the warehouse would lose something. Gives null if the person does not agree. */
async function send(name, request) {
  const recorded = await call(name, request);
  if (recorded.losses.length === 0) {
    return recorded;
  }
  return (await confirmLosses(recorded.losses)) ? call(name, { ...request, consent: true }) : null;
}

function record(name, request, summary) {
  const ids = request.ids ?? [];
  for (const id of ids) {
    pending.add(id);
  }
  publish({});
  return inTurn(async () => {
    try {
      const recorded = await send(name, request);
      if (recorded) {
        history.unshift(recorded.ids);
        tell(`${summary} ${recorded.note}`, undo);
      }
    } finally {
      for (const id of ids) {
        pending.delete(id);
      }
    }
  });
}

function these(ids) {
  return ids.length === 1 ? "" : ` ${ids.length.toLocaleString("en")} entries`;
}

/** `codes` has the code maps that were edited, by id. */
export function accept(ids, why, codes) {
  return record("accept", { ids, why, codes }, `Accepted${these(ids)}.`);
}

export function reject(ids, why) {
  return record("reject", { ids, why }, `Rejected${these(ids)}.`);
}

/** Links or parts the two rows of a pair, whether or not they were proposed. */
export function settle(pair, together, why) {
  return record(together ? "link" : "part", { ...pair, why }, together ? "Linked." : "Kept apart.");
}

async function sendUndo(ids) {
  const recorded = await send("undo", { ids });
  if (!recorded) {
    return;
  }
  const gone = new Set(ids);
  const left = history.map((step) => step.filter((id) => !gone.has(id))).filter((step) => step.length > 0);
  history.splice(0, history.length, ...left);
  tell(`Took back${these(ids) || " the decision"}. ${recorded.note}`);
}

export function takeBack(ids) {
  return inTurn(() => sendUndo(ids));
}

export function undo() {
  return inTurn(() =>
    history.length > 0 ? sendUndo(history[0]) : tell("Nothing to undo here. Earlier decisions are under Decided."),
  );
}
