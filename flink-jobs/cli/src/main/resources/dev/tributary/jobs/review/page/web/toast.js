// The line at the foot of the page that says what was just done.

import { button, el, fill } from "./dom.js";

const SHOWN_MILLISECONDS = 8000;
const toast = document.getElementById("toast");
let timer;

function hide() {
  toast.hidden = true;
}

function show(className, ...content) {
  clearTimeout(timer);
  fill(toast, content);
  Object.assign(toast, { className, hidden: false });
}

export function tell(text, undo) {
  // A failure must not be hidden by the next decision that was already on its way.
  if (toast.hidden || toast.className !== "failed") {
    show("", el("span", {}, text), undo && button("", "Undo", undo, "U"));
    timer = setTimeout(hide, SHOWN_MILLISECONDS);
  }
}

/** It stays until it is dismissed. */
export function warn(text) {
  show("failed", el("span", {}, text), button("", "Dismiss", hide));
}
