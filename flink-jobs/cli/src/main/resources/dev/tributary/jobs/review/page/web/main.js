// The tabs, and the keys that work on all of them.

import { decidedTab } from "./decided-tab.js";
import { button, count, el, fill } from "./dom.js";
import { healthTab } from "./health-tab.js";
import { mappingTab } from "./mapping-tab.js";
import { quarantineTab } from "./quarantine-tab.js";
import { recordsTab } from "./records-tab.js";
import { reviewTab } from "./review-tab.js";
import { isDeciding, isSaving, onChange, refresh, store, undo } from "./store.js";

const REFRESH_MILLISECONDS = 30_000;
const help = document.getElementById("help");

// A tab has an element, and may have a count, what to do when it is shown, and its own keys.
const tabs = [
  { name: "review", label: "To review", ...reviewTab() },
  { name: "decided", label: "Decided", ...decidedTab() },
  { name: "records", label: "Records", ...recordsTab() },
  { name: "mapping", label: "Mapping", ...mappingTab() },
  { name: "quarantine", label: "Quarantine", ...quarantineTab() },
  { name: "health", label: "Health", ...healthTab() },
];
let current;

function open(tab) {
  current = tab;
  for (const each of tabs) {
    each.element.hidden = each !== tab;
    each.button.ariaCurrent = each === tab ? "page" : null;
  }
  window.history.replaceState(null, "", `#${tab.name}`);
  tab.shown?.();
}

function showState() {
  document.title = `${store.pipeline} · Tributary review`;
  fill(document.getElementById("pipeline"), store.pipeline);
  for (const tab of tabs.filter((each) => each.count)) {
    fill(tab.button, tab.label, el("span.badge", {}, count(tab.count())));
  }
  const job = document.getElementById("job");
  Object.assign(job, { hidden: false, className: store.running ? "pill good" : "pill" });
  fill(job, store.running ? "Running" : "Not running: decisions wait for the next run");
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) {
    return;
  }
  if (event.target.matches("input:not([type=checkbox]), select")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.matches("input"))) {
      event.preventDefault();
      event.target.blur();
    }
    return;
  }
  // Caps Lock must not change what a key does.
  const letter = /^[a-z]$/i.test(event.key);
  const key = letter ? event.key[event.shiftKey ? "toUpperCase" : "toLowerCase"]() : event.key;
  const action = {
    "?": () => help.showModal(),
    "/": () => current.element.querySelector(".search")?.focus(),
    u: undo,
    ...Object.fromEntries(tabs.map((tab, i) => [i + 1, () => open(tab)])),
    ...current.keys,
  }[key];
  if (action) {
    event.preventDefault();
    // A key that is held down moves on through the list, but decides only once.
    if (!event.repeat || !["a", "r", "u"].includes(key)) {
      action();
    }
  }
}

for (const tab of tabs) {
  tab.element.id = `${tab.name}-tab`;
  tab.button = button(`.to-${tab.name}`, tab.label, () => open(tab));
  document.getElementById("tabs").append(tab.button);
  document.getElementById("main").append(tab.element);
}
document.getElementById("show-help").onclick = () => help.showModal();
document.getElementById("close-help").onclick = () => help.close();
document.addEventListener("keydown", press);
window.addEventListener("beforeunload", (event) => isDeciding() && event.preventDefault());
onChange(showState);
open(tabs.find((tab) => `#${tab.name}` === window.location.hash) ?? tabs[0]);
refresh();
setInterval(() => document.hidden || isSaving() || refresh(), REFRESH_MILLISECONDS);
