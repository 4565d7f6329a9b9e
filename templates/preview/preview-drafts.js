// The files that are open, and the browser's copy of whatever is unsaved in them.
// Each tab stores its own, and holds a lock while it lives. A new tab takes over what a closed one left.

import { act } from "./preview-server.js";

const PREFIX = `drafts ${document.body.dataset.place} `;
const OWN = PREFIX + crypto.randomUUID();
const LEAVING = 400; // milliseconds that a page which is being reloaded may keep its lock
const files = new Map(); // each has its `name` and `text`; the `saved` text and `version` that it started from; and `theirs`
let turn = Promise.resolve();
let isStored = true;

export const isUnsaved = (file) => file.text !== file.saved;
export const unsaved = () => [...files.values()].filter(isUnsaved);
export const drafts = () => Object.fromEntries(unsaved().map(({ name, text }) => [name, text]));

// Reads and saves go one by one, so that an old read is never taken for a change on the disk.
function inTurn(task) {
  const done = turn.then(task);
  turn = done.catch(() => {});
  return done;
}

export function store() {
  const kept = unsaved().map(({ name, text, version }) => ({ name, text, version }));
  try {
    if (kept.length) localStorage.setItem(OWN, JSON.stringify(kept));
    else localStorage.removeItem(OWN);
    isStored = true;
  } catch {
    isStored = false; // The browser has no room, so leaving the page asks first.
  }
}

// Gives the names of the files that came from other tabs.
export async function restore() {
  navigator.locks.request(OWN, () => new Promise(() => {}));
  const last = sessionStorage.getItem(PREFIX);
  sessionStorage.setItem(PREFIX, OWN);
  let own = 0;
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  for (const key of keys.sort((a, b) => (b === last) - (a === last))) {
    await navigator.locks.request(key, { signal: AbortSignal.timeout(LEAVING) }, () => takeOver(key)).catch(() => {});
    if (key === last) own = files.size;
  }
  return [...files.keys()].slice(own);
}

// A second text of one file waits for the next tab.
function takeOver(key) {
  const left = [];
  for (const file of JSON.parse(localStorage.getItem(key)) ?? []) {
    if (files.has(file.name)) left.push(file);
    else files.set(file.name, file);
  }
  store();
  if (!isStored) return;
  if (left.length) localStorage.setItem(key, JSON.stringify(left));
  else localStorage.removeItem(key);
}

export async function opened(name) {
  if (files.has(name)) return files.get(name);
  const { text, version } = await inTurn(() => act("read", { name }));
  if (!files.has(name)) files.set(name, { name, text, saved: text, version });
  return files.get(name);
}

// A file with nothing unsaved follows the disk, by `replace`. Any other keeps its text, and has the disk's as `theirs`.
export const followDisk = (replace) =>
  inTurn(async () => {
    for (const file of files.values()) {
      const disk = await act("read", { name: file.name }).catch(() => null);
      if (!disk) continue;
      if (!isUnsaved(file) || disk.version === file.version || disk.text === file.text) {
        const follows = !isUnsaved(file) && disk.text !== file.text;
        startFrom(file, disk);
        if (follows) replace(file, disk.text);
      } else file.theirs = disk;
    }
    store();
  });

export const startFrom = (file, { text, version }) => Object.assign(file, { saved: text, version, theirs: null });

// Gives the name of any file that was set aside.
export const save = (file, overrule = false) =>
  inTurn(async () => {
    const { name, text } = file;
    const { version, aside } = await act("save", { name, text, version: file.version, overrule });
    startFrom(file, { text, version });
    store();
    return aside;
  });

addEventListener("beforeunload", (event) => isStored || event.preventDefault());
