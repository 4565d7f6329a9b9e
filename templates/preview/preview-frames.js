// A game's pages, each in a frame that runs no script. A new version is patched into the old one,
// so the reader keeps their place and nothing flickers.

const stage = document.getElementById("stage");
const frames = new Map(); // by view
const GUTTER = 48;

export function reveal(view) {
  for (const [name, { frame }] of frames) frame.classList.toggle("shown", name === view);
}

export function markStale(view) {
  frames.get(view)?.frame.classList.add("stale");
}

export async function put(view, html) {
  if (!frames.has(view)) frames.set(view, await newFrame(view));
  const entry = frames.get(view);
  const root = entry.frame.contentDocument.documentElement;
  // The frame's own parser, so that the game's markup is never in a document that may run scripts.
  patch(root, new entry.frame.contentWindow.DOMParser().parseFromString(html, "text/html").documentElement);
  entry.frame.classList.remove("stale");
  fit(entry);
}

async function newFrame(view) {
  const frame = Object.assign(document.createElement("iframe"), { name: view, title: view, src: "frame" });
  frame.sandbox = "allow-same-origin";
  await new Promise((loaded) => {
    frame.onload = loaded;
    stage.append(frame);
  });
  frame.contentDocument.addEventListener("click", openOutside);
  return { frame, paperWidth: 0 };
}

function openOutside(event) {
  const address = event.target.closest("a")?.getAttribute("href") ?? "#";
  if (address.startsWith("#")) return;
  event.preventDefault();
  if (/^(https?|mailto):/i.test(address)) open(address, "_blank", "noopener,noreferrer");
}

// Paper that is wider than the window is shown smaller.
function fit(entry) {
  const root = entry.frame.contentDocument.documentElement;
  if (root.scrollWidth > root.clientWidth) entry.paperWidth = root.scrollWidth + GUTTER;
  entry.frame.style.setProperty("--scale", Math.min(1, stage.clientWidth / entry.paperWidth));
}

function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.nodeType !== Node.ELEMENT_NODE) return old.replaceWith(fresh);
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  let unchangedEnd = null;
  while (before.length && after.length && before.at(-1).isEqualNode(after.at(-1))) {
    unchangedEnd = before.pop();
    after.pop();
  }
  for (const [index, node] of after.entries()) {
    if (index >= before.length) old.insertBefore(node, unchangedEnd);
    else if (!before[index].isEqualNode(node)) patch(before[index], node);
  }
  for (const node of before.slice(after.length)) node.remove();
}

new ResizeObserver(() => frames.forEach(fit)).observe(stage);
