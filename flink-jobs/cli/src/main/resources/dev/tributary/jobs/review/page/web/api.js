// Calls the server. Addresses are relative, so they carry the page's token.

import { el, fill } from "./dom.js";

export async function call(name, request = {}) {
  let response;
  try {
    response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request) });
  } catch {
    throw new Error("Tributary does not answer. Start the review command again, and open the address that it prints.");
  }
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

const latest = new WeakMap();

/** Fills an element with what `render` makes of an answer, unless something newer was meant for it in the meantime. */
export async function load(element, answer, render) {
  latest.set(element, answer);
  element.ariaBusy = "true";
  let content;
  try {
    const result = await answer;
    content = latest.get(element) === answer && render(result);
  } catch (failure) {
    content = el("p.problem", { role: "alert" }, failure.message);
  }
  if (latest.get(element) === answer) {
    fill(element, content);
    element.ariaBusy = "false";
  }
}

/** An action that runs once the typing or stepping has paused. */
export function debounced(action, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}
