// The list of files, its search, and starting a new table or adventure.

import { drafts } from "./preview-drafts.js";
import { act } from "./preview-server.js";

const search = document.getElementById("search");
const list = document.getElementById("found");
const starter = document.getElementById("start");
const LONGEST = 140; // letters of a line that was found
let asked = 0;

export const shortName = (name) => name.replace(/^game\//, "");

// `open` is given a file's name and a line. `attempt` runs a task, and tells the user if it fails.
export function setUpFiles(open, attempt) {
  search.oninput = () => attempt(listFiles);
  list.onclick = ({ target }) => {
    const { name, line } = target.closest("button")?.dataset ?? {};
    if (name) attempt(() => open(name, Number(line)));
  };
  document.getElementById("files").onkeydown = (event) => {
    const stops = [search, ...list.querySelectorAll("button")];
    const [at, step] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (at >= 0 && step) stops[at + step]?.focus();
    else if (at === 0 && event.key === "Enter") attempt(() => listFiles().then(() => list.querySelector("button")?.click()));
    else return;
    event.preventDefault();
  };
  starter.onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      const { name, ...detail } = await act("start", Object.fromEntries(new FormData(starter)));
      document.dispatchEvent(new CustomEvent("started", { detail }));
      starter.reset();
      await open(name, 1);
    });
  };
}

export async function listFiles() {
  const [words, unsaved, mine] = [search.value.trim(), drafts(), ++asked];
  const [{ names }, { lines }] = await Promise.all([act("files"), act("search", { words, drafts: unsaved })]);
  if (mine !== asked) return;
  const all = [...new Set([...Object.keys(unsaved), ...names])];
  const named = all.filter((name) => shortName(name).toLowerCase().includes(words.toLowerCase()));
  list.replaceChildren(
    ...named.map((name) => row(name, 0, name in unsaved ? "unsaved" : "")),
    ...lines.map(([name, line, text]) => row(name, line, text.slice(0, LONGEST))),
  );
}

function row(name, line, note) {
  const button = document.createElement("button");
  Object.assign(button.dataset, { name, line });
  const part = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  button.append(part("b", shortName(name) + (line ? `:${line}` : "")), " ", part("span", note));
  return button;
}
