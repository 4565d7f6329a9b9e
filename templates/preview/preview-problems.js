// The list of problems. All of it is set as text, since it quotes the game's files.

import { applyFix, attempt, mayEdit, open, showProblemLines } from "./preview-editor.js";
import { shortName } from "./preview-files.js";

const panel = document.getElementById("problems");
const pattern = document.getElementById("problem").content.firstElementChild;
const toType = document.getElementById("to-type").content.firstElementChild;
const MOST_SHOWN = 100;
let shown;

// Gives the number of errors. Warnings alone stay folded at the foot of the window.
export function showProblems(problems) {
  const errors = problems.filter((problem) => !problem.warning);
  showProblemLines(problems);
  if (shown === (shown = JSON.stringify(problems))) return errors.length; // a reader may be part way down the list
  const warnings = problems.filter((problem) => problem.warning);
  const counts = [counted(errors.length, "problem"), counted(warnings.length, "warning")];
  const outlook = errors.length ? "Mend it, and the preview carries on." : "The game still prints.";
  if (errors.length || panel.classList.contains("errors")) panel.open = errors.length > 0;
  panel.hidden = !problems.length;
  panel.classList.toggle("errors", errors.length > 0);
  panel.querySelector("summary b").textContent = counts.filter(Boolean).join(", ");
  panel.querySelector("summary span").textContent =
    problems.length > MOST_SHOWN ? `These are the first ${MOST_SHOWN}.` : outlook;
  panel.querySelector("ol").replaceChildren(...[...errors, ...warnings].slice(0, MOST_SHOWN).map(item));
  return errors.length;
}

export function counted(number, noun) {
  return number ? `${number} ${noun}${number > 1 ? "s" : ""}` : "";
}

function item(problem) {
  const element = pattern.cloneNode(true);
  element.classList.toggle("warning", problem.warning);
  for (const part of ["place", "cause", "line", "source"]) {
    element.querySelector(`.${part}`).textContent = problem[part];
  }
  const fix = [advice(problem.fix)];
  const isEditable = Boolean(problem.file) && mayEdit();
  if (problem.edit) fix.push(...offered(problem.edit, isEditable && (() => attempt(() => applyFix(problem)))));
  if (mayEdit()) fix.push(...problem.uses.filter(({ file }) => file).slice(0, MOST_SHOWN).map(use));
  element.querySelector(".fix").append(...fix.filter(({ textContent }) => textContent));
  const onclick = () => attempt(() => open(problem.file, problem.line));
  Object.assign(element.querySelector(".place"), { disabled: !isEditable, onclick });
  return element;
}

const advice = (textContent) => Object.assign(document.createElement("p"), { textContent });

function use({ file, line }) {
  const [textContent, onclick] = [`${shortName(file)}:${line}`, () => attempt(() => open(file, line))];
  return Object.assign(document.createElement("button"), { className: "place use", textContent, onclick });
}

function offered({ line, old, new: lines }, apply) {
  const words = lines.length ? "Write it like this:" : "Delete this:";
  return [advice(words), lineToType((lines.length ? lines : old).join("\n"), line, apply)];
}

function lineToType(text, number, apply = null) {
  const element = toType.cloneNode(true);
  const [line, code, button, applyButton] = element.children;
  Object.assign(applyButton, { hidden: !apply, onclick: apply || null });
  button.hidden = Boolean(apply);
  [line.textContent, code.textContent] = [number, text];
  button.onclick = async () => {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  };
  return element;
}
