// The preview's controls. Each browser tab keeps its own view, stack and adventure, and sends them with every request.

import { showChanges } from "./preview-changes.js";
import { drafts } from "./preview-drafts.js";
import { catchUp, mayEdit, startEditor, tell } from "./preview-editor.js";
import { isInView, reveal, showPages } from "./preview-pages.js";
import { showPeople } from "./preview-party.js";
import { counted, showProblems } from "./preview-problems.js";
import { post } from "./preview-server.js";

const { place, run, given } = document.body.dataset;
const stack = document.getElementById("stack");
const chooser = document.getElementById("adventure");
const tabs = [...document.querySelectorAll("[data-view]")];
const downloads = [...document.querySelectorAll("[data-pdf]")];
const TYPING = 150; // milliseconds without a key, after which the pages follow
const NOT_STORED = "This stack was not stored for keeping. For that, open the whole address that serve printed.";
const STATES = {
  working: "Updating…",
  current: "Up to date",
  broken: "Waiting for a fix",
  stopped: "Stopped. Run serve again.",
};

const typed = (form) => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]));
const chosen = firstChoice();
const accepted = { stack: { ...chosen.stack }, adventure: { ...chosen.adventure } }; // by the server
const proofs = new Map(); // the latest of each view
let adventures = [];
let documents = tabs.map((tab) => tab.dataset.view);
let saves, request, outdated, typing, isTyped;

const tabOf = (view) => tabs.find((tab) => tab.dataset.view === view);
const formOf = (view) => ("stack" in tabOf(view).dataset ? stack : ["adventure", "party"].includes(view) ? chooser : null);
const query = (view) => `${new URLSearchParams(chosen[formOf(view)?.id] ?? {})}`;

// A tab carries on as it was. A new one starts where the last left off, but for what was typed after `serve`.
function firstChoice() {
  const own = JSON.parse(sessionStorage.getItem(place));
  if (own?.run === run) return own;
  const last = own ?? JSON.parse(localStorage.getItem(place)) ?? { stack: typed(stack), adventure: typed(chooser) };
  const asked = JSON.parse(given);
  const adventure = { ...last.adventure, seed: asked.seed ?? last.adventure.seed };
  const view = tabs.find((tab) => tab.dataset.view === last.view) ?? tabs[0];
  return { run, view: view.dataset.view, stack: { ...last.stack, ...asked }, adventure };
}

function say(state, words = STATES[state]) {
  document.body.dataset.state = state;
  document.getElementById("status").textContent = words;
}

function showControls() {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(place, JSON.stringify(chosen));
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.view === chosen.view;
    tab.hidden = tab.dataset.view !== chosen.view && !documents.includes(tab.dataset.view);
  }
  // As on the server, the first stands in for one that has been deleted.
  const adventure = adventures.find(({ name }) => name === chosen.adventure.adventure) ?? adventures[0];
  stack.hidden = formOf(chosen.view) !== stack;
  chooser.hidden = formOf(chosen.view) !== chooser || !adventure;
  document.getElementById("party").hidden = chosen.view !== "party";
  chooser.elements.adventure.value = adventure?.name;
  for (const control of chooser.querySelectorAll("[data-rolled]")) control.hidden = !adventure?.rolled;
  const { count, level, seed } = chosen.stack;
  for (const button of downloads) {
    button.hidden = !documents.includes(button.dataset.pdf);
    const [form, note] = [formOf(button.dataset.pdf), button.querySelector("small")];
    if (form === stack) note.textContent = `${counted(Number(count), "character")}, level ${level}, seed ${seed}`;
    if (form === chooser && adventure) {
      note.textContent = adventure.rolled ? `${adventure.title}, seed ${chosen.adventure.seed}` : adventure.title;
    }
  }
}

function fill(form) {
  for (const [name, value] of Object.entries(chosen[form.id])) form.elements[name].value = value;
}

function complain(form, message, control) {
  form.querySelector("[role=alert]").textContent = message;
  for (const input of form.elements) input.classList.toggle("refused", input.name === control);
}

// The control goes back to what it held, so that the controls always tell what is shown and downloaded.
function refuse(form, { control, message }) {
  const last = accepted[form.id][control];
  // What was accepted can go bad only if it is a level, and the game loses its levels.
  chosen[form.id][control] = accepted[form.id][control] = last === chosen[form.id][control] ? "1" : last;
  form.elements[control].value = chosen[form.id][control];
  complain(form, message, control);
}

export function visit(view) {
  chosen.view = view;
  showControls();
  if (proofs.has(view)) showProof(view);
  document.body.classList.toggle("stale", !proofs.has(view));
  request?.abort(); // and the server drops the job
  refresh();
}

// One request at a time; whatever is saved meanwhile is caught up with in one more.
export async function refresh() {
  outdated = true;
  if (request) return;
  while (outdated) {
    outdated = false;
    const { signal } = (request = new AbortController());
    await update(chosen.view, signal).catch((error) => signal.aborted || stopped(error));
  }
  request = null;
}

function stopped(error) {
  say("stopped");
  console.warn(error);
}

async function update(view, signal) {
  const [form, asked, earlier, wasTyped] = [formOf(view), query(view), proofs.get(view), isTyped];
  isTyped = false;
  say("working");
  const proof = await (await post(`pages/${view}?${asked}`, { drafts: drafts() }, signal)).json();
  if (proof.control) {
    refuse(form, proof);
    showControls();
    outdated = true;
    return;
  }
  if (proof.pages) {
    if (form) accepted[form.id] = { ...chosen[form.id] };
    const isEdit = earlier?.asked === asked;
    const isSame = isEdit && prints(proof) === prints(earlier); // The last changes then stay on offer.
    proofs.set(view, Object.assign(proof, { asked, changes: isSame ? earlier.changes : undefined }));
    showGame(proof);
    showProof(view);
    document.body.classList.remove("stale");
    if (isEdit && !isSame) await findChanges(view, proof, wasTyped, signal);
  } else document.body.classList.add("stale");
  const isLast = () => !outdated && !typing;
  const further = proof.pages && isLast() ? (await (await post("problems", {}, signal)).json()).problems : [];
  if (isLast()) say(showProblems([...proof.problems, ...further]) ? "broken" : "current");
}

const prints = ({ pages }) => `${pages.map(({ fingerprint }) => fingerprint)}`;

// What is being typed is brought into view, unless the words that it changed are there already.
async function findChanges(view, proof, wasTyped, signal) {
  proof.changes = await (await post(`page-changes/${view}`, {}, signal)).json();
  showChanges(proof.changes);
  const { changed } = proof.changes;
  const reworded = changed.filter(([, top]) => top);
  if (wasTyped && reworded.length && !reworded.some((line) => isInView(...line))) reveal(...reworded[0]);
}

function showGame(proof) {
  document.getElementById("title").textContent = proof.title;
  document.title = `${proof.title} · Saddlestitch`;
  if (JSON.stringify(proof.adventures) !== JSON.stringify(adventures)) {
    chooser.elements.adventure.replaceChildren(...proof.adventures.map(({ name, title }) => new Option(title, name)));
  }
  ({ adventures, documents } = proof);
  showControls();
}

function showProof(view) {
  const { id, pages, changes, people } = proofs.get(view);
  document.getElementById("desk").classList.toggle("peopled", people.length > 0);
  const key = [place, view, view === "adventure" ? chooser.elements.adventure.value : ""].join("/");
  // The server keeps one proof of each document, and another browser tab may have replaced this one.
  const onLost = (error) => (error.status === 404 ? refresh() : stopped(error));
  showPages({ key, view, id, pages, people, address: `pages/${view}/${id}`, facing: "facing" in tabOf(view).dataset, onLost });
  showChanges(changes);
  showPeople(people);
}

async function download(button) {
  const name = button.dataset.pdf;
  document.getElementById("downloads").hidePopover();
  button.disabled = true;
  say("working", `Making ${name}.pdf…`);
  try {
    const response = await post(`pdfs/${name}?${query(name)}`, { drafts: drafts() });
    if (response.ok) {
      const href = URL.createObjectURL(await response.blob());
      const download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
      Object.assign(document.createElement("a"), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      if (formOf(name) === stack && !mayEdit()) tell(NOT_STORED, true);
      return refresh();
    }
    const failure = await response.json();
    if (failure.control) return visit(name); // which says why, beside the control
    showProblems(failure.problems);
    say("broken");
  } catch (error) {
    stopped(error);
  } finally {
    button.disabled = false;
  }
}

// A hidden tab lets go, since a browser allows a server only six connections. The first event catches it up.
function listen() {
  saves?.close();
  if (document.hidden) return;
  const onmessage = ({ data }) => (data === run ? catchUp().then(refresh, stopped) : location.reload());
  saves = Object.assign(new EventSource("saves"), { onmessage, onerror: () => say("stopped") });
}

function take(form) {
  chosen[form.id] = typed(form);
  visit(chosen.view);
}

async function roll(form) {
  try {
    form.elements.seed.value = (await (await post("seed")).json()).seed;
    if (!form.querySelector(".refused")) complain(form, "");
    take(form);
  } catch (error) {
    complain(form, "Nothing can be rolled while the preview is stopped. Run serve again.");
    stopped(error);
  }
}

for (const tab of tabs) tab.onclick = () => visit(tab.dataset.view);
for (const button of downloads) button.onclick = () => download(button);
for (const form of [stack, chooser]) {
  form.onchange = () => [complain(form, ""), take(form)];
  form.onsubmit = (event) => event.preventDefault(); // Enter sends a form that has one field
  form.querySelector("button").onclick = () => roll(form);
  fill(form);
}
document.addEventListener("started", ({ detail: { view, adventure } }) => {
  if (adventure) chosen.adventure.adventure = adventure;
  visit(view);
});
document.addEventListener("edited", () => {
  clearTimeout(typing);
  isTyped ||= document.activeElement.closest("#editor") !== null && document.hasFocus();
  say("working");
  typing = setTimeout(() => {
    typing = null;
    refresh();
  }, TYPING);
});
showControls();
await startEditor().catch(stopped);
document.onvisibilitychange = listen;
listen();
