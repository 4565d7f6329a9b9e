// The list of problems. All of it is set as text, since it quotes the game's files.

const panel = document.getElementById("problems");
const pattern = document.getElementById("problem").content.firstElementChild;
const toType = document.getElementById("to-type").content.firstElementChild;
const MOST_SHOWN = 100;
let shown;

// Gives the number of errors. Warnings alone stay folded at the foot of the window.
export function showProblems(problems) {
  const errors = problems.filter((problem) => !problem.warning);
  if (shown === (shown = JSON.stringify(problems))) return errors.length; // a reader may be part way down the list
  const warnings = problems.filter((problem) => problem.warning);
  const counts = [counted(errors.length, "problem"), counted(warnings.length, "warning")];
  const outlook = errors.length ? "Mend and save, and the preview carries on." : "The game still prints.";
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
  const fix = problem.fix.map((part, index) => (index % 2 ? lineToType(part, problem.line) : advice(part)));
  element.querySelector(".fix").append(...fix);
  return element;
}

const advice = (textContent) => Object.assign(document.createElement("p"), { textContent });

function lineToType(text, number) {
  const element = toType.cloneNode(true);
  const [line, code, button] = element.children;
  [line.textContent, code.textContent] = [number, text];
  button.onclick = async () => {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  };
  return element;
}
