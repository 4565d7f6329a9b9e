// The text box. Behind it lies an unseen copy of its lines, which wrap alike and carry the numbers and the marks.
// Each file has its own steps to undo, since a browser forgets its own when the text is set.

const box = document.getElementById("text");
const copy = document.getElementById("lines");
const scroller = document.getElementById("source");
const PAUSE = 700; // milliseconds; typing that goes on sooner is undone in one step
const STEP = "  ";
// From a value, this reaches the next key that has none: in the same braces, or on the lines just below.
const NEXT_EMPTY = /^.*?: (?=[,}])|^\n(?:.*[:|]\n| *like: .*\n)*(?:.*: | +)(?=\n|$)/;
let file, marked;
let lines = [];
let isLeaving = false;
const tell = (news) => document.dispatchEvent(new Event(news));

export function showText(next) {
  if (file) file.view = [box.selectionStart, scroller.scrollTop];
  file = next;
  box.value = file.text;
  box.spellcheck = /\.(md|markdown)$/i.test(file.name);
  const [at, top] = file.view ?? [0, 0];
  copyLines();
  box.setSelectionRange(at, at);
  scroller.scrollTop = top;
  markCursor();
}

// The server counts columns in letters, and a browser counts an emoji as two.
export function cursor() {
  const above = box.value.slice(0, box.selectionStart).split("\n");
  return { line: above.length, column: [...above.at(-1)].length };
}

export function goToLine(line, column = null) {
  const index = Math.min(line, lines.length) - 1;
  const before = column === null ? lines[index].match(/^ */)[0] : [...lines[index]].slice(0, column).join("");
  select([...lines.slice(0, index), before].join("\n").length);
  scroller.scrollTop = copy.children[index].offsetTop - scroller.clientHeight / 3;
}

export function select(start, end = start) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  markCursor();
  marked.scrollIntoView({ block: "nearest" });
}

export function markProblems(problems) {
  for (const line of copy.querySelectorAll("[data-problem]")) {
    delete line.dataset.problem;
    line.classList.remove("warning");
  }
  for (const { line, cause, warning } of problems.toSorted((a, b) => b.warning - a.warning)) {
    const element = copy.children[Math.min(line, lines.length) - 1];
    element.dataset.problem = cause;
    element.classList.toggle("warning", warning);
  }
}

// Changes any open file's text, as one step that can be undone.
export function replaceText(target, text) {
  const step = record(target, text, false);
  if (step && target === file) splice(step.at, step.old, step.typed, "preserve");
  tell("edited");
}

export function undo(isRedo = false) {
  const [from, to] = isRedo ? [file.undone, file.done] : [file.done, file.undone];
  const step = from?.pop();
  if (!step) return;
  to.push(Object.assign(step, { time: 0 }));
  const [old, typed] = isRedo ? [step.old, step.typed] : [step.typed, step.old];
  splice(step.at, old, typed, "end");
  file.text = box.value;
  select(box.selectionEnd);
  tell("edited");
}

function splice(at, old, typed, selection) {
  box.setRangeText(typed, at, at + old.length, selection);
  copyLines();
}

// Gives how many things two texts or lists share at their starts, and then at their ends.
function shared(one, other) {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start++;
  while (end < most - start && one.at(-1 - end) === other.at(-1 - end)) end++;
  return [start, end];
}

function record(target, text, isTyping) {
  if (text === target.text) return null;
  target.done ??= [];
  const last = target.done.at(-1);
  let earlier = target.text;
  const between = (start, end, whole) => whole.slice(start, whole.length - end);
  const [here] = shared(earlier, text);
  if (isTyping && Date.now() - last?.time < PAUSE && Math.abs(here - last.at - last.typed.length) <= 2) {
    target.done.pop();
    earlier = earlier.slice(0, last.at) + last.old + earlier.slice(last.at + last.typed.length);
  }
  const [at, end] = shared(earlier, text);
  const step = { at, old: between(at, end, earlier), typed: between(at, end, text), time: isTyping ? Date.now() : 0 };
  target.done.push(step);
  Object.assign(target, { text, undone: [] });
  return step;
}

function copyLines() {
  const [old, now] = [lines, (lines = box.value.split("\n"))];
  const [start, end] = shared(old, now);
  for (const element of [...copy.children].slice(start, old.length - end)) element.remove();
  const added = document.createDocumentFragment();
  for (const textContent of now.slice(start, now.length - end)) {
    added.append(Object.assign(document.createElement("div"), { textContent }));
  }
  copy.insertBefore(added, copy.children[start] ?? null);
  box.scrollTop = 0;
  markCursor();
}

function markCursor() {
  marked?.classList.remove("current");
  marked = copy.children[cursor().line - 1];
  marked?.classList.add("current");
  tell("cursor");
}

function type(text, start = box.selectionStart, end = box.selectionEnd, selection = "end") {
  box.setRangeText(text, start, end, selection);
  typed();
  marked.scrollIntoView({ block: "nearest" });
}

function typed(event) {
  record(file, box.value, !/Paste|Drop|Cut/.test(event?.inputType));
  copyLines();
  tell("edited");
}

const lineStart = () => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;

const beforeCursor = () => box.value.slice(lineStart(), box.selectionStart);
const afterCursor = () => box.value.slice(box.selectionEnd).split("\n", 1)[0];

// Prose is all of a file that is not YAML, and whatever stands under a key that ends in | or >.
function isInProse(indent) {
  if (!/\.ya?ml$/i.test(file.name)) return true;
  for (const line of lines.slice(0, cursor().line - 1).reverse()) {
    const [start] = line.match(/^ *(- +)?/);
    if (!line.trim() || start.length >= indent) continue;
    if (/: +[|>][-+\d]* *(#.*)?$/.test(line)) return true;
    indent = start.length;
  }
  return false;
}

// A list goes on, until an item is left empty. In prose an empty line parts paragraphs, and among keys it steps out.
function newLine() {
  const [, spaces, dash = "", rest] = beforeCursor().match(/^( *)(- +)?(.*)/s);
  const isEmpty = !rest && !afterCursor();
  if (isInProse(spaces.length)) return isEmpty ? type(`\n${spaces}`, lineStart()) : type(`\n${spaces}${dash}`);
  if (isEmpty && dash) return type("", box.selectionStart - dash.length);
  if (isEmpty && spaces) return indent(true);
  if (!/^[^{[#]*:( |$)/.test(rest)) return type(`\n${spaces}${dash}`);
  type(`\n${spaces}${" ".repeat(dash.length)}${/: *[|>]?[-+]? *$/.test(rest) ? STEP : ""}`);
}

function indent(isOut) {
  const [start, end] = [lineStart(), box.selectionEnd];
  if (/\.tsv$/i.test(file.name) && !isOut) return type("\t");
  const empty = !isOut && beforeCursor().includes(": ") && box.value.slice(end).match(NEXT_EMPTY);
  if (empty) return select(end + empty[0].length);
  if (box.selectionStart < end) {
    const block = box.value.slice(start, end);
    return type(isOut ? block.replace(/^ {1,2}/gm, "") : block.replace(/^(?=.)/gm, STEP), start, end, "select");
  }
  const spaces = box.value.slice(start, start + STEP.length).match(/^ */)[0].length;
  type(isOut ? "" : STEP, start, isOut ? start + spaces : start, start === end ? "end" : "preserve");
}

box.oninput = typed;
box.onbeforeinput = (event) => {
  const isSecondDash = event.data === " " && /^ *- -$/.test(beforeCursor()); // Enter gave the first.
  const insertText = isSecondDash && (() => type("", box.selectionStart - 1));
  const own = { historyUndo: undo, historyRedo: () => undo(true), insertLineBreak: newLine, insertText }[event.inputType];
  if (!own) return;
  event.preventDefault();
  own();
};
// Tab indents, so after Escape it leaves the box.
box.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (key === "tab" && !isLeaving) indent(event.shiftKey);
  else if ((event.ctrlKey || event.metaKey) && !event.altKey && ["z", "y"].includes(key)) undo(key === "y" || event.shiftKey);
  else {
    if (key !== "shift") isLeaving = key === "escape";
    return;
  }
  event.preventDefault();
};
// The list of problems may come up over the line that is being typed.
new ResizeObserver(() => document.activeElement === box && marked.scrollIntoView({ block: "nearest" })).observe(scroller);
document.addEventListener("selectionchange", () => document.activeElement === box && markCursor());
