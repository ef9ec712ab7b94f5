// Builds elements. Strings only ever become text nodes, so no source value can be taken for markup.

// Control characters, and the marks that reorder or hide text. Line breaks and tabs are harmless.
const UNSEEN = /[^\P{Cc}\n\t]|[\u200b\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** The text with its unseen characters spelled out, so that two values that look the same are the same. */
export function visible(text) {
  return text.replace(UNSEEN, (mark) => `‹U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : visible(String(child))));
}

/** An element from a tag with classes, such as "p.soft", its properties, and its children. */
export function el(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes);
  element.append(...nodes(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
}

export function button(classes, label, onclick, key) {
  return el(`button${classes}`, { type: "button", onclick }, label, key && el("kbd", { ariaHidden: "true" }, key));
}

export function searchBox(placeholder, oninput) {
  return el("input.search", { type: "search", placeholder, ariaLabel: placeholder, oninput });
}

/** Gives a select these [value, label] options, and keeps its choice if that is among them. */
export function offer(select, options) {
  const chosen = select.value;
  fill(
    select,
    options.map(([value, label]) => el("option", { value, selected: value === chosen }, label)),
  );
}

/** A table whose rows are lists of cells' contents. A heading that starts with # is that of a column of numbers. */
export function table(headings, rows) {
  const cell = (tag, i, content) => el(headings[i].startsWith("#") ? `${tag}.number` : tag, {}, content);
  const head = headings.map((heading, i) => cell("th", i, heading.replace(/^#/, "")));
  const body = rows.map((row) => row.map((content, i) => cell("td", i, content)));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, head)),
    el(
      "tbody",
      {},
      body.map((row) => el("tr", {}, row)),
    ),
  );
}

/** A value from a source. It cannot change the direction of the text around it. */
export function value(text) {
  return text === null || text === ""
    ? el("span.absent", {}, text === null ? "no value" : "blank")
    : el("bdi", {}, text);
}

export function masked() {
  return el("span.absent", { title: "The pipeline masks this column, so its values are never shown." }, "masked");
}

/** A bar that is filled to a share between 0 and 1. */
export function bar(share, classes = "") {
  const filled = el("i", {});
  filled.style.width = `${Math.min(1, share) * 100}%`;
  return el(`span.bar${classes}`, {}, filled);
}

export function notice(heading, text) {
  return el("div.notice", {}, el("h2", {}, heading), el("p", {}, text));
}

export function count(number, noun) {
  const digits = number.toLocaleString("en");
  return noun === undefined ? digits : `${digits} ${noun}${number === 1 ? "" : "s"}`;
}

/** Rounded down, so that only what is certain reads as 100%. */
export function percent(share) {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}
