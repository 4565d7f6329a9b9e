// Which pages the last save changed, each run of them with a button that leads to it.

import { jumpTo, markChanged } from "./preview-pages.js";

const notice = document.getElementById("changed");
const close = Object.assign(document.createElement("button"), { textContent: "×", className: "close", ariaLabel: "Close" });
const MOST_RUNS = 6;

// A save that changes no page leaves the last changes on offer.
export function changesIn(proof, earlier) {
  if (earlier?.asked !== proof.asked) return [];
  const prints = ({ pages }) => pages.map(({ fingerprint }) => fingerprint);
  if (`${prints(proof)}` === `${prints(earlier)}`) return earlier.changes;
  const known = new Set(prints(earlier));
  return prints(proof).flatMap((fingerprint, index) => (known.has(fingerprint) ? [] : [index]));
}

export function showChanges(indexes) {
  const runs = [];
  for (const index of indexes) {
    if (runs.at(-1)?.last === index - 1) runs.at(-1).last = index;
    else runs.push({ first: index, last: index });
  }
  markChanged(new Set(indexes));
  notice.hidden = !runs.length;
  const more = runs.length > MOST_RUNS ? "and more" : "";
  notice.replaceChildren("Changed", ...runs.slice(0, MOST_RUNS).map(button), more, close);
  close.onclick = () => {
    indexes.length = 0; // so that they stay closed until the next change
    showChanges(indexes);
  };
}

function button({ first, last }) {
  const textContent = first === last ? `page ${first + 1}` : `pages ${first + 1}–${last + 1}`;
  return Object.assign(document.createElement("button"), { textContent, onclick: () => jumpTo(first) });
}
