// The pages on the desk. Each is known by its fingerprint, so one that did not change is never drawn again,
// and one that did shows its old picture until the new one has come.

import { draw, hasWords, isDrawn, newPage, setWords, undraw } from "./preview-page.js";

const desk = document.getElementById("desk");
const header = document.querySelector("header");
const [READABLE, LARGEST] = [1.2, 1.5]; // pixels to a point
const NARROWEST_SPREAD = 800; // pixels
const MOST_SEARCHED = 400; // pages; a longer document has only the words of the pages nearby
let pages = []; // as the server describes them, each with its element
let shown = null;
const MARGIN = 40; // pixels that are kept in view around words that were clicked or changed
let place, followed, painting, laidOutFor;

// `next` has the proof's `view`, `id`, `pages`, `people` and `address`; `key`, under which its reader's place is kept; `facing`; and `onLost`.
export function showPages(next) {
  const same = next.key === shown?.key;
  const from = same ? place?.index : 0;
  if (!same) place = JSON.parse(sessionStorage.getItem(next.key));
  const old = same ? pages : [];
  shown = next;
  pages = next.pages.map((page, index) => ({ ...page, index }));
  reuse(old, find(place) - from);
  const wanted = new Set(pages.map(({ element }) => element));
  for (const element of [...desk.children]) if (!wanted.has(element)) element.remove();
  let following = desk.firstElementChild;
  for (const { element, index, fingerprint } of pages) {
    Object.assign(element.dataset, { number: index + 1, fingerprint });
    element.ariaLabel = `Page ${index + 1}`;
    if (element === following) following = element.nextElementSibling;
    else desk.insertBefore(element, following);
  }
  layOut();
}

function reuse(old, shift) {
  const free = new Set(old);
  const alike = new Map(old.map(({ fingerprint }) => [fingerprint, []]));
  for (const page of old) alike.get(page.fingerprint).push(page);
  const take = (page, other) => free.delete(other) && (page.element = other.element);
  for (const page of pages) take(page, alike.get(page.fingerprint)?.shift());
  for (const page of pages) if (!page.element && !take(page, old[page.index - shift])) page.element = newPage();
}

export function markChanged(indexes) {
  for (const { element, index } of pages) element.classList.toggle("changed", indexes.has(index));
}

function layOut() {
  document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
  if (!pages.length) return;
  const room = (laidOutFor = desk.clientWidth);
  const facing = desk.classList.toggle("facing", shown.facing && room >= NARROWEST_SPREAD);
  const widest = Math.max(...pages.map(({ size }) => size[0])) * (facing ? 2 : 1);
  const whole = facing ? (innerHeight - header.offsetHeight - 56) / pages[0].size[1] : LARGEST;
  const scale = Math.min(LARGEST, Math.max(READABLE, whole), (room - Math.min(48, room / 20)) / widest);
  for (const page of pages) {
    [page.width, page.height] = page.size.map((points) => Math.round(points * scale));
    Object.assign(page.element.style, { width: `${page.width}px`, height: `${page.height}px` });
  }
  const top = desk.offsetTop;
  for (const page of pages) page.top = top + page.element.offsetTop;
  goTo(place);
}

// The reader's place is the page at the middle of the window. It is found again by its fingerprint; or, if it has
// changed, by its distance from the last heading that is in its upper half or before it, which edits to it rarely move.
function currentPlace() {
  const middle = scrollY + (innerHeight + header.offsetHeight) / 2;
  const last = pages.findLast(({ top }) => top <= middle) ?? pages[0];
  const row = pages.filter(({ top }) => top === last.top);
  // Facing pages that an edit has paired differently are followed by the same page as before.
  const { index, fingerprint, top, height } = row.find(({ element }) => element === followed) ?? row[0];
  followed = pages[index].element;
  const before = pages.slice(Math.max(0, index - 30), index + 1).flatMap((page) =>
    page.anchors.filter(([, y]) => page.index < index || y < page.size[1] / 2).map(([id]) => [id, index - page.index]),
  );
  const down = (scrollY + header.offsetHeight - top) / height;
  return { index, fingerprint, anchors: before.slice(-60).reverse(), down, atTop: !scrollY };
}

function find(wanted) {
  if (!wanted || wanted.atTop) return 0;
  const alike = pages.filter(({ fingerprint }) => fingerprint === wanted.fingerprint);
  if (alike.length === 1) return alike[0].index;
  const pageOf = new Map(pages.flatMap(({ anchors, index }) => anchors.map(([id]) => [id, index])));
  const [id, after] = wanted.anchors.find(([id]) => pageOf.has(id)) ?? [];
  return Math.min(id ? pageOf.get(id) + after : wanted.index, pages.length - 1);
}

function goTo(wanted) {
  const page = pages[find(wanted)];
  const y = wanted && !wanted.atTop ? page.top + wanted.down * page.height - header.offsetHeight : 0;
  followed = page.element;
  if (Math.abs(y - scrollY) >= 1) scrollTo(0, y); // or a scroll that is under way would stop
  moved();
}

// The editor may lie over the foot of the window.
const visibleHeight = () => innerHeight - parseFloat(getComputedStyle(desk.parentElement).marginBottom);

// Says whether a line is in view, given its page and how many points down that it is.
export function isInView(index, top) {
  const page = pages[index];
  const y = page && page.top + (top * page.height) / page.size[1] - scrollY;
  return y >= header.offsetHeight && y <= visibleHeight() - MARGIN;
}

export function reveal(index, top) {
  if (laidOutFor !== desk.clientWidth) layOut();
  const page = pages[index];
  if (!page || isInView(index, top)) return;
  followed = page.element;
  const above = header.offsetHeight + (visibleHeight() - header.offsetHeight) / 3;
  scrollTo(0, page.top + (top * page.height) / page.size[1] - above);
  moved();
}

// Gives the page that a click or a drop was on, and the place on it in points.
export function pointAt({ target, clientX, clientY }) {
  const { element, index, size } = pages.find((page) => page.element.contains(target));
  const { left, top, width } = element.getBoundingClientRect();
  const point = [clientX - left, clientY - top].map((pixels) => (pixels * size[0]) / width);
  const owners = shown.people.filter(({ page, end }) => page <= index && index < end);
  const characters = (owners.length ? owners : shown.people).map(({ file }) => file).filter(Boolean); // A roster is everyone's.
  return { view: shown.view, proof: shown.id, index, point, characters };
}

// The browser's Back button returns from it.
export function jumpTo(index, top = 0) {
  const page = pages[index];
  if (!page) return;
  moved(); // The browser may not have told of the last scroll yet.
  history.replaceState({ key: shown.key, place }, "");
  followed = page.element;
  scrollTo(0, page.top - header.offsetHeight - 14);
  page.element.focus({ preventScroll: true });
  moved();
  reveal(index, top);
  history.pushState({ key: shown.key, place }, "");
}

function moved() {
  if (!pages.length) return;
  place = currentPlace();
  sessionStorage.setItem(shown.key, JSON.stringify(place));
  paint();
}

// One page at a time, the nearest first, so that pages which are scrolled past are never asked for.
async function paint() {
  if (painting) return;
  painting = true;
  let asked;
  try {
    for (let task; (task = startNext()); ) {
      asked = shown;
      await task.catch((error) => (asked === shown ? Promise.reject(error) : null));
    }
  } catch (error) {
    asked.onLost(error);
  } finally {
    painting = false;
  }
}

function startNext() {
  const distance = ({ top, height }) => Math.max(0, top - scrollY - innerHeight, scrollY - top - height) / innerHeight;
  for (const page of pages) if (distance(page) > 2) undraw(page);
  const near = pages.filter((page) => distance(page) <= 1).sort((a, b) => distance(a) - distance(b));
  // A link may lead elsewhere though its page looks the same, so a page nearby has the links of this very proof.
  const page =
    near.find((page) => !isDrawn(page) || page.element.dataset.proof !== shown.address) ??
    (pages.length <= MOST_SEARCHED && pages.find((page) => !hasWords(page)));
  if (!page) return null;
  const picture = near.includes(page) && !isDrawn(page);
  return Promise.all([picture && draw(page, shown.address), setWords(page, shown.address, jumpTo)]);
}

// A window that is moved to another screen keeps its size, but may have more pixels.
function watchDensity() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchDensity, { once: true });
  paint();
}

history.scrollRestoration = "manual";
addEventListener("scroll", moved);
desk.onclick = ({ target }) => {
  if (target.closest("a")) return;
  followed = target.closest(".page");
  moved();
};
addEventListener("resize", layOut);
addEventListener("popstate", ({ state }) => state && state.key === shown?.key && goTo(state.place));
new ResizeObserver(layOut).observe(header);
new ResizeObserver(() => laidOutFor === desk.clientWidth || requestAnimationFrame(layOut)).observe(desk);
watchDensity();
