// What a decision would do, before it is made.

import { call, load } from "./api.js";
import { button, count, el } from "./dom.js";

function bullets(sentences) {
  const items = sentences.map((sentence) => el("li", {}, sentence));
  return el("ul", {}, items);
}

export function effect(heading, sentences, details = []) {
  const more = details.length > 0 && el("details", {}, el("summary", {}, "Changes to the tables"), bullets(details));
  return el("section.effect", {}, el("h3", {}, heading), bullets(sentences), more);
}

export function noteField() {
  return el("input.note", { placeholder: "Add a note (optional)", ariaLabel: "Note", maxLength: 500 });
}

/** Asks whether the warehouse may lose these things. */
export function confirmLosses(losses) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
    const cancel = button("", "Cancel", () => dialog.close());
    const confirm = button(".primary.confirm", "Go on", () => dialog.close("yes"));
    const dialog = el(
      "dialog",
      { onclose },
      el("h2", {}, "The warehouse would lose something"),
      effect("What would be lost", losses),
      el("footer", {}, cancel, confirm),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Asks before several entries are decided at once, and calls `decide` with the note. */
export function confirmMany(accepting, entries, codes, decide) {
  const ids = entries.map((entry) => entry.id);
  const guesses = entries.filter((entry) => !entry.sure).length;
  const verb = accepting ? "Accept" : "Reject";
  const body = el("div", {}, el("p.soft", {}, "Working out what would change…"));
  const note = noteField();
  const confirm = button(".primary.confirm", `${verb} ${count(ids.length)}`, () => {
    dialog.close();
    decide(note.value);
  });
  const dialog = el(
    "dialog.many",
    { onclose: () => dialog.remove() },
    el("h2", {}, `${verb} ${count(ids.length)} selected ${ids.length === 1 ? "entry" : "entries"}?`),
    body,
    el(
      "footer",
      {},
      note,
      button("", "Cancel", () => dialog.close()),
      confirm,
    ),
  );
  confirm.disabled = true;
  document.body.append(dialog);
  dialog.showModal();
  const answer = accepting
    ? call("effect", { ids, codes })
    : { sentences: ["Nothing changes, and you are not asked again."] };
  load(body, answer, ({ sentences, details }) => {
    confirm.disabled = false;
    if (note.value === "") {
      confirm.focus();
    }
    return [
      accepting && guesses > 0 && el("p", {}, `Tributary is not sure of ${count(guesses)} of them.`),
      effect("What will happen", sentences, details),
      el("p.soft", {}, "One Undo takes all of it back."),
    ];
  });
}
