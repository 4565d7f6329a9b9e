// Which pages the last edit changed, with buttons that lead to them. Those with new words come first.

import { jumpTo, markChanged } from "./preview-pages.js";

const notice = document.getElementById("changed");
const close = Object.assign(document.createElement("button"), { textContent: "×", className: "close", ariaLabel: "Close" });
const MOST_RUNS = 4;

// `changed` has each page's index and how far down its new words are; the others have only indexes.
export function showChanges(changes = { changed: [], renumbered: [], moved: [] }) {
  const { changed, renumbered, moved } = changes;
  const indexes = changed.map(([index]) => index);
  markChanged(new Set(indexes));
  notice.hidden = !indexes.length;
  // A few pages each get a button. Many, as after a change of style, go by runs.
  const runs = indexes.length > MOST_RUNS + 1 ? [[indexes[0]], ...runsOf(indexes.slice(1))] : indexes.map((one) => [one]);
  const tops = new Map(changed);
  const groups = Object.entries({ Changed: runs, "New numbers": runsOf(renumbered), Moved: runsOf(moved) });
  notice.replaceChildren(...groups.flatMap(([label, own]) => group(label, own, tops)), close);
  close.onclick = () => showChanges(Object.assign(changes, { changed: [] }));
}

function runsOf(indexes) {
  const runs = [];
  for (const index of indexes.toSorted((a, b) => a - b)) {
    if (runs.at(-1)?.at(-1) === index - 1) runs.at(-1).push(index);
    else runs.push([index]);
  }
  return runs;
}

function group(textContent, runs, tops) {
  const label = Object.assign(document.createElement("span"), { textContent });
  const buttons = runs.slice(0, MOST_RUNS + 1).map((run) => button(run, tops.get(run[0])));
  return runs.length ? [label, ...buttons, runs.length > buttons.length ? "and more" : ""] : [];
}

function button(run, top) {
  const textContent = run.length > 1 ? `pages ${run[0] + 1}–${run.at(-1) + 1}` : `page ${run[0] + 1}`;
  return Object.assign(document.createElement("button"), { textContent, onclick: () => jumpTo(run[0], top) });
}
