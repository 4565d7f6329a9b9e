// The preview's controls. Each tab keeps its own view, stack and adventure, and sends them with every request.

import { markStale, put, reveal } from "./preview-frames.js";
import { counted, showProblems } from "./preview-problems.js";

const form = document.getElementById("stack");
const chooser = document.getElementById("adventure");
const tabs = [...document.querySelectorAll("[data-view]")];
const game = document.body.dataset.game;
const STATES = {
  working: "Updating…",
  current: "Up to date",
  broken: "Waiting for a fix",
  stopped: "Stopped. Run serve again.",
};

const typedOrder = () => Object.fromEntries(new FormData(form));
const chosen = JSON.parse(sessionStorage.getItem(game)) ?? { view: tabs[0].dataset.view, order: typedOrder() };
chosen.adventure ??= { name: "", seed: chooser.elements.seed.value };
let adventures = [];
let saves, refreshing, outdated;

function say(state, words = STATES[state]) {
  document.body.dataset.state = state;
  document.getElementById("status").textContent = words;
}

function ask(address, name) {
  const { name: adventure, seed } = chosen.adventure;
  const wanted = name === "adventure" ? { adventure, seed } : chosen.order;
  return fetch(`${address}?${new URLSearchParams(wanted)}`, { method: "POST" });
}

// As on the server, the first stands in for one that has been deleted.
const shownAdventure = () => adventures.find(({ name }) => name === chosen.adventure.name) ?? adventures[0];

function offer(latest) {
  if (JSON.stringify(latest) === JSON.stringify(adventures)) return;
  adventures = latest;
  chooser.elements.which.replaceChildren(...adventures.map(({ name, title }) => new Option(title, name)));
  showAdventure();
}

function showAdventure() {
  const adventure = shownAdventure();
  const { seed } = chosen.adventure;
  chooser.hidden = !adventure || chosen.view !== "adventure";
  if (!adventure) return;
  chosen.adventure.name = chooser.elements.which.value = adventure.name;
  chooser.elements.seed.value = seed;
  for (const control of chooser.querySelectorAll("[data-rolled]")) control.hidden = !adventure.rolled;
  const note = document.querySelector("[data-pdf=adventure] small");
  note.textContent = adventure.rolled ? `${adventure.title}, seed ${seed}` : adventure.title;
}

function choose(changes) {
  sessionStorage.setItem(game, JSON.stringify(Object.assign(chosen, changes)));
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.view === chosen.view;
    if (tab.dataset.view === chosen.view) form.hidden = !("stack" in tab.dataset);
  }
  const { count, level, seed } = chosen.order;
  for (const [name, value] of Object.entries(chosen.order)) form.elements[name].value = value;
  for (const note of document.querySelectorAll("[data-pdf][data-stack] small")) {
    note.textContent = `${counted(count, "character")}, level ${level}, seed ${seed}`;
  }
  showAdventure();
  reveal(chosen.view);
}

// One request at a time; whatever happens meanwhile is caught up with in one more.
async function refresh() {
  outdated = true;
  if (refreshing) return;
  refreshing = true;
  try {
    while (outdated) {
      outdated = false;
      await show(chosen.view);
    }
  } catch (error) {
    say("stopped");
    console.error(error);
  } finally {
    refreshing = false;
  }
}

async function show(view) {
  say("working");
  const proof = await (await ask(`pages/${view}`, view)).json();
  if (proof.html) {
    await put(view, proof.html);
    if (!outdated) offer(proof.adventures);
    document.getElementById("title").textContent = proof.title;
    document.title = `${proof.title} · Saddlestitch`;
  } else {
    markStale(view);
  }
  reveal(chosen.view);
  if (!outdated) say(showProblems(proof.problems) ? "broken" : "current");
}

async function download(button) {
  const name = button.dataset.pdf;
  const adventure = name === "adventure" && shownAdventure();
  const seed = adventure ? adventure.rolled && chosen.adventure.seed : "stack" in button.dataset && chosen.order.seed;
  const file = [game, name, adventure?.name, seed].filter(Boolean).join("-");
  document.getElementById("downloads").hidePopover();
  button.disabled = true;
  say("working", `Making ${name}.pdf…`);
  try {
    const response = await ask(`pdfs/${name}`, name);
    if (!response.ok) {
      showProblems((await response.json()).problems);
      return say("broken");
    }
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: `${file}.pdf` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    refresh();
  } catch {
    say("stopped");
  } finally {
    button.disabled = false;
  }
}

// A hidden tab lets go, since a browser allows a server only six connections. The first event catches it up.
function listen() {
  saves?.close();
  if (document.hidden) return;
  saves = Object.assign(new EventSource("saves"), { onmessage: refresh, onerror: () => say("stopped") });
}

function takeOrder() {
  if (!form.reportValidity()) return;
  const { count, level, seed } = typedOrder();
  choose({ order: { count: Number(count), level: Number(level), seed } });
  refresh();
}

function takeAdventure() {
  if (!chooser.reportValidity()) return;
  choose({ adventure: { name: chooser.elements.which.value, seed: chooser.elements.seed.value } });
  refresh();
}

async function roll(settings) {
  settings.elements.seed.value = (await (await ask("seed")).json()).seed;
  settings.onchange();
}

for (const tab of tabs) {
  tab.onclick = () => {
    choose({ view: tab.dataset.view });
    refresh();
  };
}
for (const button of document.querySelectorAll("[data-pdf]")) button.onclick = () => download(button);
document.getElementById("roll").onclick = () => roll(form);
chooser.querySelector("button").onclick = () => roll(chooser);
form.onchange = takeOrder;
chooser.onchange = takeAdventure;
chooser.onsubmit = (event) => event.preventDefault(); // Enter sends a form that has one field
document.onvisibilitychange = listen;
choose({});
listen();
