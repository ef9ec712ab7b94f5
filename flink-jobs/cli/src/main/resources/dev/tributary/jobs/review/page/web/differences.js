// Marks where two values differ.

import { el, value } from "./dom.js";

/** Longer values are marked whole, because the comparison takes the product of the lengths. */
const LONGEST_COMPARED = 200;

/** For each character of the two texts, whether it is in their longest common subsequence. */
function common(a, b) {
  const lengths = Array.from({ length: a.length + 1 }, () => new Uint8Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      lengths[i][j] = a[i] === b[j] ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  const shared = [a.map(() => false), b.map(() => false)];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) {
      shared[0][i++] = shared[1][j++] = true;
    } else if (lengths[i + 1][j] >= lengths[i][j + 1]) {
      i++;
    } else {
      j++;
    }
  }
  return shared;
}

function marked(characters, shared) {
  const runs = [];
  characters.forEach((character, i) => {
    if (i === 0 || shared[i] !== shared[i - 1]) {
      runs.push({ text: "", same: shared[i] });
    }
    runs.at(-1).text += character;
  });
  return el(
    "bdi",
    {},
    runs.map((run) => (run.same ? run.text : el("mark", {}, run.text))),
  );
}

/** The two values. Where they are alike, the letters that differ are marked, and otherwise all of both. */
export function differences(first, second) {
  if (first === second || !first || !second) {
    return [value(first), value(second)];
  }
  const texts = [first, second].map((text) => [...text]);
  const longest = Math.max(...texts.map((text) => text.length));
  // In dates and numbers of one length, each digit has its place.
  const aligned = first.length === second.length && !/\p{L}/u.test(first + second);
  const inPlace = texts[0].map((character, i) => character === texts[1][i]);
  const shared = aligned ? [inPlace, inPlace] : longest <= LONGEST_COMPARED ? common(...texts) : [[], []];
  const alike = shared[0].filter(Boolean).length * 2 >= longest;
  return texts.map((text, i) => marked(text, alike ? shared[i] : []));
}
