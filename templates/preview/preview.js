// The preview's controls. Each browser tab keeps its own view, stack and adventure, and sends them with every request.

import { changesIn, showChanges } from "./preview-changes.js";
import { showPages } from "./preview-pages.js";
import { counted, showProblems } from "./preview-problems.js";

const { game, run } = document.body.dataset;
const stack = document.getElementById("stack");
const chooser = document.getElementById("adventure");
const tabs = [...document.querySelectorAll("[data-view]")];
const downloads = [...document.querySelectorAll("[data-pdf]")];
const STATES = {
  working: "Updating…",
  current: "Up to date",
  broken: "Waiting for a fix",
  stopped: "Stopped. Run serve again.",
};

const typed = (form) => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, value.trim()]));
const stored = JSON.parse(sessionStorage.getItem(game));
const chosen = { run, view: stored?.view ?? tabs[0].dataset.view, stack: typed(stack), adventure: typed(chooser) };
if (stored?.run === run) Object.assign(chosen, stored); // a new run has a stack and a seed of its own
const accepted = { stack: { ...chosen.stack }, adventure: { ...chosen.adventure } }; // by the server
const proofs = new Map(); // the latest of each view
let adventures = [];
let documents = tabs.map((tab) => tab.dataset.view);
let saves, request, outdated;

const tabOf = (view) => tabs.find((tab) => tab.dataset.view === view);
const formOf = (view) => ("stack" in tabOf(view).dataset ? stack : view === "adventure" ? chooser : null);
const query = (view) => `${new URLSearchParams(chosen[formOf(view)?.id] ?? {})}`;
const post = (address, signal) => fetch(address, { method: "POST", signal });

function say(state, words = STATES[state]) {
  document.body.dataset.state = state;
  document.getElementById("status").textContent = words;
}

function showControls() {
  sessionStorage.setItem(game, JSON.stringify(chosen));
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.view === chosen.view;
    tab.hidden = tab.dataset.view !== chosen.view && !documents.includes(tab.dataset.view);
  }
  // As on the server, the first stands in for one that has been deleted.
  const adventure = adventures.find(({ name }) => name === chosen.adventure.adventure) ?? adventures[0];
  stack.hidden = formOf(chosen.view) !== stack;
  chooser.hidden = formOf(chosen.view) !== chooser || !adventure;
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

function visit(view) {
  chosen.view = view;
  showControls();
  if (proofs.has(view)) showProof(view);
  document.body.classList.toggle("stale", !proofs.has(view));
  request?.abort(); // and the server drops the job
  refresh();
}

// One request at a time; whatever is saved meanwhile is caught up with in one more.
async function refresh() {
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
  const [form, asked] = [formOf(view), query(view)];
  say("working");
  const proof = await (await post(`pages/${view}?${asked}`, signal)).json();
  if (proof.control) {
    refuse(form, proof);
    showControls();
    outdated = true;
    return;
  }
  if (proof.pages) {
    if (form) accepted[form.id] = { ...chosen[form.id] };
    proof.asked = asked;
    proof.changes = changesIn(proof, proofs.get(view));
    proofs.set(view, proof);
    showGame(proof);
    showProof(view);
  }
  document.body.classList.toggle("stale", !proof.pages);
  const further = proof.pages && !outdated ? (await (await post("problems", signal)).json()).problems : [];
  if (!outdated) say(showProblems([...proof.problems, ...further]) ? "broken" : "current");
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
  const { id, pages, changes } = proofs.get(view);
  const key = [game, view, view === "adventure" ? chooser.elements.adventure.value : ""].join("/");
  // The server keeps one proof of each document, and another browser tab may have replaced this one.
  const onLost = (error) => (error.status === 404 ? refresh() : stopped(error));
  showPages({ key, pages, address: `pages/${view}/${id}`, facing: "facing" in tabOf(view).dataset, onLost });
  showChanges(changes);
}

async function download(button) {
  const name = button.dataset.pdf;
  document.getElementById("downloads").hidePopover();
  button.disabled = true;
  say("working", `Making ${name}.pdf…`);
  try {
    const response = await post(`pdfs/${name}?${query(name)}`);
    if (response.ok) {
      const href = URL.createObjectURL(await response.blob());
      const download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
      Object.assign(document.createElement("a"), { href, download }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
  const onmessage = ({ data }) => (data === run ? refresh() : location.reload());
  saves = Object.assign(new EventSource("saves"), { onmessage, onerror: () => say("stopped") });
}

function take(form) {
  chosen[form.id] = typed(form);
  complain(form, "");
  visit(chosen.view);
}

async function roll(form) {
  try {
    form.elements.seed.value = (await (await post("seed")).json()).seed;
    take(form);
  } catch (error) {
    complain(form, "Nothing can be rolled while the preview is stopped. Run serve again.");
    stopped(error);
  }
}

for (const tab of tabs) tab.onclick = () => visit(tab.dataset.view);
for (const button of downloads) button.onclick = () => download(button);
for (const form of [stack, chooser]) {
  form.onchange = () => take(form);
  form.onsubmit = (event) => event.preventDefault(); // Enter sends a form that has one field
  form.querySelector("button").onclick = () => roll(form);
  fill(form);
}
document.onvisibilitychange = listen;
showControls();
listen();
