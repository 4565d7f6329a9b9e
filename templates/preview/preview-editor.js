// The editor beside the pages. It tells the document "edited" after each change to a text.

import { cursor, goToLine, markProblems, replaceText, select, showText, undo } from "./preview-box.js";
import { drafts, followDisk, isUnsaved, opened, restore, save, startFrom, store, unsaved } from "./preview-drafts.js";
import { listFiles, setUpFiles, shortName } from "./preview-files.js";
import { pointAt, reveal } from "./preview-pages.js";
import { act } from "./preview-server.js";

const element = (id) => document.getElementById(id);
const [pane, desk, problemList] = ["editor", "desk", "problems"].map(element);
const OPEN = `open ${document.body.dataset.place}`;
const SETTLING = 250; // milliseconds that the cursor rests before its keys are asked for
let file, settling;
let problems = [];
let copyTo = ""; // where a bundled game would be copied
let isAllowed = false;
let inherited = []; // the files whose unsaved text came from a closed tab

export const mayEdit = () => isAllowed;

// `offer` has the `words` and the `task` of a button.
export function tell(message = "", isFault = false, offer = null) {
  Object.assign(element("offer"), { hidden: !offer, textContent: offer?.words, onclick: () => attempt(offer.task) });
  element("told").hidden = !message;
  element("told").classList.toggle("fault", isFault);
  element("told").firstElementChild.textContent = message;
}

// Runs something that the user asked for, and says why if it cannot be done.
export async function attempt(task) {
  tell();
  try {
    return await task();
  } catch (error) {
    tell(error.message, true, error.offer);
  } finally {
    showState();
  }
}

export async function startEditor() {
  await checkAccess();
  const { name, line, column } = JSON.parse(sessionStorage.getItem(OPEN)) ?? unsaved()[0] ?? {};
  if (isAllowed && name) await attempt(() => open(name, line, column));
  const names = inherited.map(shortName).join(", ");
  if (names) tell(`Unsaved text from a closed tab is back, in ${names}. Save it, or Revert it.`);
}

async function checkAccess() {
  const answer = await act("files").catch((error) => (error.status === 403 ? null : Promise.reject(error)));
  if (answer && !isAllowed) inherited = await restore();
  [isAllowed, copyTo] = [Boolean(answer), answer?.copy];
  document.body.classList.toggle("may-edit", isAllowed);
}

// It is called whenever a file may have changed.
export async function catchUp() {
  await checkAccess();
  if (!isAllowed) return;
  await followDisk(replaceText);
  showState();
}

export async function open(name, line = 0, column = null) {
  file = await opened(name);
  showPane("text");
  showText(file);
  showProblemLines(problems);
  if (line) goToLine(line, column);
  else element("text").focus({ preventScroll: true });
}

export function showProblemLines(latest) {
  problems = latest;
  const everywhere = problems.flatMap((problem) => [problem, ...problem.uses.map((use) => ({ ...problem, ...use }))]);
  if (file) markProblems(everywhere.filter((problem) => problem.file === file.name));
}

export async function applyFix({ file: name, edit }) {
  await open(name, edit.line);
  const asked = file.text;
  const { text } = await act("mend", { text: asked, edit });
  if (file.text === asked) replaceText(file, text);
  goToLine(edit.line);
}

// `part` is "text", "files", or "" to close it. The problems go with it, so that they do not cover the pages.
function showPane(part) {
  pane.hidden = !part;
  pane.dataset.part = part;
  document.body.classList.toggle("editing", Boolean(part));
  element("edit").ariaExpanded = Boolean(part);
  if (part) element("keys").before(problemList, element("told"));
  else element("notices").append(element("told"), problemList);
  if (part !== "text") sessionStorage.removeItem(OPEN);
  showState();
}

// The search takes the focus at once, or a quick typist's words would land in the file.
async function showFiles() {
  if (!isAllowed) await act("files"); // It says why not.
  element("search").value = "";
  showPane("files");
  element("search").focus();
  await listFiles();
}

function showState() {
  const others = unsaved().filter((other) => other !== file).length;
  const state = !file || isUnsaved(file) ? "Unsaved" : file.version ? "Saved" : "Deleted";
  element("file").textContent = file && pane.dataset.part === "text" ? shortName(file.name) : "";
  element("saved").textContent = [file && state, others && `${others} more unsaved`].filter(Boolean).join(", ");
  element("edit").textContent = unsaved().length ? "Edit (unsaved)" : "Edit";
  element("save").disabled = !unsaved().length;
  element("revert").disabled = !file || !isUnsaved(file);
  element("undo").disabled = !file?.done?.length;
  element("redo").disabled = !file?.undone?.length;
  element("clash").hidden = !file?.theirs;
  element("bundled").hidden = !copyTo;
  element("bundled").querySelector("code").textContent = copyTo;
}

async function saveAll() {
  let clashing;
  for (const one of unsaved()) {
    await save(one).catch((error) => (error.status === 409 ? (clashing = one) : Promise.reject(error)));
  }
  if (!clashing) return;
  await catchUp();
  await open(clashing.name);
  throw new Error(`${shortName(clashing.name)} was not saved, as it has changed elsewhere. Choose which to use.`);
}

async function keepMine() {
  const aside = await save(file, true);
  tell(aside ? `Saved. The other text is kept beside it, as “${aside}”.` : "Saved.");
}

async function keepTheirs() {
  const [mine, { name, text, theirs }] = [file, file];
  const { aside } = await act("set_aside", { name, text });
  replaceText(startFrom(mine, theirs), theirs.text);
  tell(`Your text is kept beside it, as “${aside}”.`);
}

// The copy of a file differs in its first line, which says where its schema is.
async function makeCopy() {
  const typed = unsaved();
  const firstLine = (text = "") => text.split("\n", 1)[0];
  await act("copy");
  for (const one of typed) {
    const [old, copied] = [firstLine(one.saved), await act("read", { name: one.name })];
    const text = old && firstLine(one.text) === old ? firstLine(copied.text) + one.text.slice(old.length) : one.text;
    replaceText(startFrom(one, copied), text);
  }
  await catchUp();
  await saveAll();
}

const outline = () => act("outline", { name: file.name, text: file.text, ...cursor() });

async function showOutline() {
  if (pane.dataset.part !== "text") return;
  const { keys } = await outline().catch(() => ({ keys: {} }));
  const terms = Object.entries(keys).flatMap((pair) => pair.map(term));
  const list = element("keys").querySelector("dl");
  if (list.textContent !== terms.map(({ textContent }) => textContent).join("")) list.replaceChildren(...terms);
  element("keys").classList.toggle("none", !terms.length);
}

// In a meaning, backticks stand around what is typed.
function term(words, index) {
  const made = document.createElement(index ? "dd" : "dt");
  const code = (textContent) => Object.assign(document.createElement("code"), { textContent });
  made.append(...words.split("`").map((piece, at) => (at % 2 ? code(piece) : piece)));
  return made;
}

async function addRow() {
  const [asked, text] = [file, file.text];
  const { row } = await outline();
  if (!row) throw new Error("Put the cursor in an entry, a row or a section first, and mend any problem in this file.");
  if (file !== asked || file.text !== text) return;
  replaceText(file, row.join(""));
  goToLine(row[0].split("\n").length);
  select(row[0].length, row[0].length + row[1].length);
}

async function givePicture(picture, isAsked = false) {
  const { entry, owner } = file ? await outline() : {};
  if (!entry && !owner) throw new Error("A picture goes on an entry, a chapter or a character. Drop it on the name.");
  if (isAsked && !confirm(`Make ${picture.name} the picture of “${owner || entry}”?`)) return;
  const address = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
    reader.onerror = () => reject(new Error(`${picture.name} cannot be read.`));
    reader.readAsDataURL(picture);
  });
  const data = address.split(",")[1] ?? "";
  if (owner) {
    const [asked, { name, text }] = [file, file];
    const named = await act("named_picture", { name, text, ...cursor(), file_name: picture.name, data });
    if (asked.text !== text) throw new Error("The text changed meanwhile. Drop the picture again.");
    replaceText(asked, named.text);
    return tell(`That is now the picture of ${owner}. Save to keep it so.`);
  }
  const { path, aside, has_card } = await act("picture", { entry, file_name: picture.name, data });
  const kept = aside.map((name) => ` The old one is kept as “${name}”.`).join("");
  const where = has_card ? "It prints on its card." : "To print it on a card, give its table “cards: yes” under “tables:” in game.yaml.";
  tell(`${path} is now the picture of ${entry}. ${where}${kept}`);
}

async function addLabel(name, [key, words]) {
  await open(name);
  const above = file.text.replace(/[^\n]$/, "$&\n");
  if (!`\n${above}`.includes(`\n${key}:`)) replaceText(file, `${above}${key}: ${JSON.stringify(words)}\n`);
  goToLine(file.text.split("\n").findIndex((line) => line.startsWith(`${key}:`)) + 1, `${key}: "`.length);
}

async function openAt(event) {
  const { index, point, view, proof, characters } = pointAt(event);
  const { name, line, column, label } = await act("trace", { view, proof, index, point, characters, drafts: drafts() });
  if (label) {
    const offer = { words: "Change them", task: () => addLabel(name, label) };
    throw Object.assign(new Error("Those words are Saddlestitch's own. A game changes them in labels.yaml."), { offer });
  }
  await open(name, line, column);
  reveal(index, point[1]);
}

const buttons = {
  edit: () => (!pane.hidden ? showPane("") : file ? open(file.name) : showFiles()),
  browse: () => (pane.dataset.part === "files" && file ? open(file.name) : showFiles()),
  shut: () => [showPane(""), element("edit").focus()],
  save: saveAll,
  undo: () => undo(),
  redo: () => undo(true),
  revert: () => replaceText(file.theirs ? startFrom(file, file.theirs) : file, file.saved ?? file.text),
  add: addRow,
  picture: () => element("chosen").click(),
  mine: keepMine,
  theirs: keepTheirs,
  copy: makeCopy,
  dismiss: () => {},
};
for (const [id, task] of Object.entries(buttons)) element(id).onclick = () => attempt(task);
element("chosen").onchange = ({ target }) => attempt(() => givePicture(target.files[0]).finally(() => (target.value = "")));
setUpFiles(open, attempt);
element("keys").open = !matchMedia("(max-width: 760px)").matches;

desk.addEventListener("click", (event) => {
  const isOnWords = event.target.closest(".page") && !event.target.closest("a, button");
  const isSelecting = desk.contains(getSelection().anchorNode) && !getSelection().isCollapsed;
  if (isAllowed && isOnWords && !isSelecting) attempt(() => openAt(event));
});
// A file that is dropped anywhere else would take the place of the preview.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
addEventListener("drop", (event) => {
  const [picture] = event.dataTransfer.files;
  if (!picture) return;
  attempt(async () => {
    if (event.target.closest(".page")) await openAt(event);
    else if (event.target.closest("#source")) goToLine(lineAt(event.clientY));
    else throw new Error("Drop a picture on an entry's name.");
    await givePicture(picture, true);
  });
});
const lineAt = (y) => [...element("lines").children].findLastIndex((line) => line.getBoundingClientRect().top <= y) + 1 || 1;

addEventListener("keydown", (event) => {
  const task = (event.ctrlKey || event.metaKey) && !event.altKey && { s: saveAll, k: showFiles }[event.key.toLowerCase()];
  if (!task) return;
  event.preventDefault();
  attempt(task);
});
document.addEventListener("edited", () => {
  store();
  showState();
});
document.addEventListener("cursor", () => {
  sessionStorage.setItem(OPEN, JSON.stringify({ name: file.name, ...cursor() }));
  clearTimeout(settling);
  settling = setTimeout(showOutline, SETTLING);
});
