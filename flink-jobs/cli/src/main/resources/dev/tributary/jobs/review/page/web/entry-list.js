// A list of entries with filters, a current entry and a selection. Only the rows in view are in the document.

import { count, el, fill, offer, searchBox } from "./dom.js";
import { kindOf } from "./kinds.js";

const ROW_PIXELS = 62;
const SPARE_ROWS = 6;

/** Without case and accents, so that "muller" finds Müller. */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export class EntryList {
  #entries = [];
  #shown = [];
  #index = 0;
  #selected = new Set();
  #texts = new WeakMap();
  #options;
  #search = searchBox("Search", () => this.#filter(true));
  #kind = el("select.kind", { ariaLabel: "Kind", onchange: () => this.#filter(true) });
  #table = el("select.table", { ariaLabel: "Table", onchange: () => this.#filter(true) });
  #further = el("select.further", { onchange: () => this.#filter(true) });
  #all = el("input", { type: "checkbox", onchange: () => this.selectAll() });
  #tally = el("span.tally", {});
  #rows = el("div.rows", { role: "list" });
  #viewport = el("div.viewport", { onscroll: () => this.#draw() }, this.#rows);

  /**
   * `options` has `aside`, which gives what ends an entry's row; `further`, the `name` and the [label, test] `choices` of one
   * more filter; `actions`, the buttons for a selection; and `onCurrent`, which is told of each new current entry.
   */
  constructor(options) {
    this.#options = options;
    this.#further.ariaLabel = options.further.name;
    offer(
      this.#further,
      options.further.choices.map(([label], i) => [String(i), label]),
    );
    this.element = el(
      "section.list",
      {},
      el("div.filters", {}, this.#search, this.#kind, this.#table, this.#further),
      el("div.selection", {}, el("label", {}, this.#all, this.#tally), el("span.actions", {}, options.actions)),
      this.#viewport,
    );
    new ResizeObserver(() => this.#draw()).observe(this.#viewport);
    this.keys = {
      j: () => this.move(1),
      k: () => this.move(-1),
      ArrowDown: () => this.move(1),
      ArrowUp: () => this.move(-1),
      x: () => this.current && this.#toggle(this.current),
      X: () => this.selectAll(),
      Escape: () => this.#select([]),
    };
  }

  get current() {
    return this.#shown[this.#index];
  }

  /** The selected entries. One that a filter hides is no longer selected, so nothing is decided unseen. */
  get selection() {
    return this.#shown.filter((entry) => this.#selected.has(entry.id));
  }

  set entries(entries) {
    this.#entries = entries;
    const choices = (key, label) => {
      const counts = new Map();
      for (const entry of entries) {
        counts.set(entry[key], (counts.get(entry[key]) ?? 0) + 1);
      }
      return [...counts].map(([name, number]) => [name, `${label(name)} (${count(number)})`]);
    };
    // A filter whose last entry was decided stays as it is. Otherwise the next key would decide an entry of another kind.
    const update = (select, all, options, label) => {
      const emptied = select.value !== "" && !options.some(([name]) => name === select.value);
      if (document.activeElement !== select) {
        offer(select, [["", all], ...options, ...(emptied ? [[select.value, `${label(select.value)} (0)`]] : [])]);
      }
    };
    const kindLabel = (kind) => kindOf(kind).label;
    update(this.#kind, "All kinds", choices("kind", kindLabel), kindLabel);
    update(this.#table, "All tables", choices("table", String), String);
    this.#filter(false);
  }

  move(by) {
    this.#goTo(Math.max(0, Math.min(this.#shown.length - 1, this.#index + by)));
    const top = this.#index * ROW_PIXELS;
    const { scrollTop, clientHeight } = this.#viewport;
    this.#viewport.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_PIXELS - clientHeight));
  }

  selectAll() {
    this.#select(this.#selected.size === this.#shown.length ? [] : this.#shown);
  }

  #select(entries) {
    this.#selected = new Set(entries.map((entry) => entry.id));
    this.#draw();
  }

  #toggle(entry) {
    if (!this.#selected.delete(entry.id)) {
      this.#selected.add(entry.id);
    }
    this.#draw();
  }

  #textOf(entry) {
    if (!this.#texts.has(entry)) {
      const { id, table, title, subtitle, by, why } = entry;
      this.#texts.set(entry, plain([id, table, title, subtitle, by, why].join(" ")));
    }
    return this.#texts.get(entry);
  }

  #filter(fromTheTop) {
    const before = this.current;
    const words = plain(this.#search.value).split(/\s+/).filter(Boolean);
    const [kind, table] = [this.#kind.value, this.#table.value];
    const [, passes] = this.#options.further.choices[this.#further.selectedIndex];
    this.#shown = this.#entries.filter(
      (entry) =>
        (kind === "" || entry.kind === kind) &&
        (table === "" || entry.table === table) &&
        passes(entry) &&
        words.every((word) => this.#textOf(entry).includes(word)),
    );
    this.#selected = new Set(this.selection.map((entry) => entry.id));
    this.#rows.style.height = `${this.#shown.length * ROW_PIXELS}px`;
    if (fromTheTop) {
      this.#viewport.scrollTop = 0;
    }
    const kept = this.#shown.findIndex((entry) => entry.id === before?.id);
    this.#goTo(fromTheTop ? 0 : kept >= 0 ? kept : Math.max(0, Math.min(this.#index, this.#shown.length - 1)));
  }

  #goTo(index) {
    this.#index = index;
    this.#draw();
    this.#options.onCurrent(this.current);
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#viewport;
    const from = Math.max(0, Math.floor(scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const to = Math.ceil((scrollTop + clientHeight) / ROW_PIXELS) + SPARE_ROWS;
    fill(
      this.#rows,
      this.#shown.slice(from, to).map((entry, i) => this.#row(entry, from + i)),
    );
    const [selected, shown, all] = [this.#selected.size, this.#shown.length, this.#entries.length];
    this.#all.checked = selected > 0 && selected === shown;
    this.#all.indeterminate = selected > 0 && selected < shown;
    this.element.classList.toggle("selecting", selected > 0);
    const of = shown < all ? ` of ${count(all)}` : "";
    fill(this.#tally, selected > 0 ? `${count(selected)} selected` : `Select all ${count(shown)}${of}`);
  }

  #row(entry, index) {
    const box = el("input", { type: "checkbox", checked: this.#selected.has(entry.id), ariaLabel: "Select" });
    const row = el(
      "div.row",
      {
        role: "listitem",
        ariaCurrent: index === this.#index ? "true" : null,
        onclick: (event) => (event.target === box ? this.#toggle(entry) : this.#goTo(index)),
      },
      box,
      el(
        "div.words",
        {},
        el("b", {}, entry.title),
        el("small", {}, el("span.kind", {}, kindOf(entry.kind).label), entry.subtitle),
      ),
      this.#options.aside(entry),
    );
    Object.assign(row.style, { top: `${index * ROW_PIXELS}px`, height: `${ROW_PIXELS}px` });
    return row;
  }
}
