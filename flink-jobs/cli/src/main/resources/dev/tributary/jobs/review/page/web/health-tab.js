// How the job is doing, and what has become of each table's rows. The figures are those of the status command.

import { call, load } from "./api.js";
import { button, count, el, table } from "./dom.js";
import { effect } from "./effect.js";

function duration(seconds) {
  if (seconds === null) {
    return "not known";
  }
  if (seconds < 120) {
    return count(Math.ceil(seconds), "second");
  }
  return seconds < 7200 ? count(Math.round(seconds / 60), "minute") : count(Math.round(seconds / 3600), "hour");
}

function state(source, { running, health }) {
  const waits = health.waits.filter((wait) => wait.source === null || wait.source === source.name);
  if (waits.some((wait) => wait.stuck)) {
    return el("span.pill.bad", {}, "Stuck");
  }
  if (!running) {
    return el("span.pill", {}, "Stopped");
  }
  if (source.scan !== null) {
    return el("span.pill", {}, `Reading ${source.scan.table.name}: ${count(source.scan.rows, "row")} so far`);
  }
  const following = waits.length === 0 && source.caughtUp;
  return following
    ? el("span.pill.good", {}, "Up to date")
    : el("span.pill", {}, waits.length > 0 ? "Waiting" : "Catching up");
}

function rows(status) {
  if (!status.counted) {
    return el("p.foot", {}, "The rows are not counted, because a table is locked.");
  }
  return table(
    ["Table", "#Rows read", "#Loaded", "#Merged into another", "#Filtered out", "#In quarantine", "#Waiting"],
    status.tables.map((each) => [each.name, ...each.figures.map((figure) => count(figure))]),
  );
}

function describe(status) {
  const { waits, lastCommit, sources } = status.health;
  const condition = waits.some((wait) => wait.stuck) ? "stuck" : status.running ? "running" : "not running";
  const bySource = sources.map((source) => [source.name, state(source, status), duration(source.freshnessSeconds)]);
  return [
    el("h2", {}, `The pipeline is ${condition}`),
    el(
      "p.lead",
      {},
      lastCommit ? `The warehouse last changed ${duration(lastCommit.secondsAgo)} ago.` : "Nothing is loaded yet.",
    ),
    waits.map((wait) => el(wait.stuck ? "p.problem" : "p", {}, `For ${duration(wait.seconds)}: ${wait.reason}`)),
    el("div.card", {}, table(["Source", "State", "#The warehouse is behind by at most"], bySource)),
    el("div.card", {}, rows(status)),
    status.notes.length > 0 && effect("Worth knowing", status.notes),
  ];
}

export function healthTab() {
  const body = el("div", {});
  // Counting reads every table, so it is not repeated unasked.
  const shown = () => load(body, call("status"), describe);
  return { element: el("div.sheet", {}, button(".again", "Refresh", shown), body), shown };
}
