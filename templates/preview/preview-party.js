// The buttons over each character's sheet, and the Party tab's own. Whatever the server says is set as text.

import { unsaved } from "./preview-drafts.js";
import { attempt, tell } from "./preview-editor.js";
import { shortName } from "./preview-files.js";
import { act } from "./preview-server.js";

const element = (id) => document.getElementById(id);
const [levelling, pasting] = ["levelling", "pasting"].map(element);
const made = (tag, textContent, more = {}) => Object.assign(document.createElement(tag), { textContent, ...more });
const changed = () => document.dispatchEvent(new Event("edited"));

// These work on the files as they are saved, which must then be what the pages show.
function requireSaved() {
  const names = unsaved().map(({ name }) => shortName(name));
  if (names.length) throw new Error(`Save or revert your edits first, in ${names.join(", ")}.`);
}

// The button rests until its task is done.
const pressed = (task) => async ({ currentTarget: button }) => {
  button.ariaDisabled === "true" || (await busy(button, () => attempt(task)));
};

async function busy(control, task) {
  control.ariaDisabled = true;
  await task();
  control.ariaDisabled = false;
}

async function simply(action, given) {
  requireSaved();
  const { told } = await act(action, given);
  changed();
  tell(told);
}

// `people` are the proof's: each has its `page`, `id`, `name` and `level`, and says what can be done with it.
export function showPeople(people) {
  element("nobody").hidden = people.length > 0;
  const focused = document.activeElement.closest(".person") && document.activeElement.ariaLabel;
  const pages = element("desk").querySelectorAll(".page");
  for (const old of document.querySelectorAll(".person")) old.remove();
  for (const person of people) {
    const bar = made("div", "", { className: "person" });
    bar.onclick = (event) => event.stopPropagation(); // It is no part of the page.
    bar.append(made("b", person.name), made("span", stateOf(person)), ...buttonsOf(person));
    pages[person.page].querySelector("canvas").after(bar);
  }
  if (focused) [...document.querySelectorAll(".person button")].find((one) => one.ariaLabel === focused)?.focus();
}

const stateOf = ({ is_saved, is_kept, is_due }) => (is_saved ? is_due && "Due a level" : is_kept && "Kept") || "";

function buttonsOf(person) {
  const { id: who, is_saved, is_kept, has_face, has_levels, is_due } = person;
  const button = (words, task, isMain) =>
    made("button", words, {
      className: isMain ? "button" : "button quiet",
      ariaLabel: `${words}: ${person.name}`,
      onclick: pressed(task),
    });
  return [
    has_face && !is_kept && earlierFaces(person).length > 0 && button("Face back", () => changeFace(person, true)),
    has_face && !is_kept && button("Another face", () => changeFace(person, false)),
    !is_saved && !is_kept && button("Keep", () => simply("keep", { who }), true),
    is_saved && has_levels && button("Level up", () => levelUp(person), is_due),
  ].filter(Boolean);
}

// This browser keeps the faces that each character has had, the latest last.
const facesKey = ({ id, is_saved }) => `faces ${document.body.dataset.place} ${id} ${is_saved}`;
const earlierFaces = (person) => JSON.parse(localStorage.getItem(facesKey(person))) ?? [];

async function changeFace(person, isBack) {
  requireSaved();
  const faces = earlierFaces(person);
  const { was } = await act(person.is_saved ? "face" : "pregen_face", { who: person.id, face: isBack ? faces.pop() : null });
  if (!isBack && Object.keys(was).length) faces.push(was);
  localStorage.setItem(facesKey(person), JSON.stringify(faces));
  changed();
}

// Runs a step of a dialog, and says there why if it fails.
async function within(dialog, task) {
  const form = dialog.querySelector("form");
  if (form.ariaDisabled === "true") return;
  dialog.querySelector("[role=alert]").textContent = "";
  await busy(form, () => task().catch((error) => (dialog.querySelector("[role=alert]").textContent = error.message)));
}

async function levelUp({ id: who, name, level }) {
  requireSaved();
  const part = (selector) => levelling.querySelector(selector);
  const seed = crypto.randomUUID();
  let answers = [];
  const ask = (given, write = false) => act("level", { who, level, seed, answers: given, write });
  const answer = (given) =>
    within(levelling, async () => {
      const step = await ask(given);
      if (step.complaint) throw new Error(step.complaint);
      answers = given;
      show(step);
    });

  function show({ lacking, news, title, prompt, offers = [], changes }) {
    part("h2").textContent = `${name}: level ${level + 1}`;
    part(".lacking").textContent = lacking.length ? `${lacking.join(" ")} You may give it all the same.` : "";
    part(".news").textContent = news.join(" · ");
    part("h3").textContent = changes ? "What will change" : title;
    part(".offers").replaceChildren(...offers.map((offer) => offered(offer, () => answer([...answers, offer[0]]))));
    part("dl").replaceChildren(...(changes ?? []).flatMap(([label, ...words]) => [made("dt", label), made("dd", words.join(""))]));
    part("label span").textContent = prompt ?? "";
    part("input").value = "";
    part(".asking").hidden = Boolean(changes);
    part(".agree").hidden = !changes;
    part(".back").hidden = !answers.length;
    (changes ? part(".agree") : part("input")).focus({ preventScroll: true });
  }

  part("form").onsubmit = (event) => [event.preventDefault(), answer([...answers, part("input").value])];
  part(".roll").onclick = () => answer([...answers, ""]);
  part(".back").onclick = () => answer(answers.slice(0, -1));
  part(".agree").onclick = () =>
    within(levelling, async () => {
      await ask(answers, true);
      levelling.close();
      changed();
      tell(`${name} is now level ${level + 1}.`);
    });
  const first = await ask(answers);
  part("[role=alert]").textContent = "";
  levelling.showModal();
  show(first);
}

function offered([number, name, text], onclick) {
  const button = made("button", "", { type: "button", onclick });
  button.append(made("small", number), made("b", name), made("span", text));
  return button;
}

const [marks, found, takeIn] = ["textarea", "pre", ".agree"].map((selector) => pasting.querySelector(selector));

// Only the text whose changes are shown can be taken in.
async function showMarks() {
  const text = marks.value;
  const failed = (error) => ({ lines: [], complaint: error.message });
  [found.textContent, takeIn.disabled] = ["", true];
  const { lines, changes, complaint } = text.trim() ? await act("paste", { text }).catch(failed) : { lines: [] };
  if (marks.value !== text) return;
  [found.textContent, takeIn.disabled] = [lines.join("\n"), !changes];
  pasting.querySelector("[role=alert]").textContent = complaint ?? "";
}

let typing;
marks.oninput = () => {
  takeIn.disabled = true;
  clearTimeout(typing);
  typing = setTimeout(showMarks, 200);
};
takeIn.onclick = () =>
  within(pasting, async () => {
    await act("paste", { text: marks.value, write: true });
    pasting.close();
    changed();
    tell("The marks are in. Build the site again to bring the phones up to date.");
  });
element("paste").onclick = pressed(async () => {
  requireSaved();
  marks.value = "";
  await showMarks();
  pasting.showModal();
});
element("pack").onclick = () => document.querySelector("[data-pdf=party]").click();
element("site").onclick = pressed(() => {
  tell("Building the site…");
  return simply("site");
});
for (const dialog of [levelling, pasting]) dialog.querySelector(".cancel").onclick = () => dialog.close();
