// One page: a picture of it, under its links and an unseen copy of its words. Nothing of a game's is read as markup.

const pattern = document.getElementById("page").content.firstElementChild;

export const newPage = () => Object.assign(pattern.cloneNode(true), { tabIndex: -1 });

const pixels = ({ width, height }) => [width, height].map((side) => Math.round(side * devicePixelRatio)).join("x");
const wanted = (page) => `${page.fingerprint} ${pixels(page)}`;
export const isDrawn = (page) => page.element.dataset.drawn === wanted(page);
export const hasWords = (page) => page.element.dataset.worded === page.fingerprint;

async function ask(address) {
  const response = await fetch(address, { method: "POST" });
  if (!response.ok) throw response;
  return response;
}

export async function draw(page, proof) {
  const drawn = wanted(page);
  const picture = await createImageBitmap(await (await ask(`${proof}/${page.index}/${pixels(page)}`)).blob());
  const canvas = Object.assign(page.element.firstElementChild, { width: picture.width, height: picture.height });
  canvas.getContext("bitmaprenderer").transferFromImageBitmap(picture);
  page.element.dataset.drawn = drawn;
}

// A picture takes several megabytes.
export function undraw({ element }) {
  if (!element.dataset.drawn) return;
  Object.assign(element.firstElementChild, { width: 0, height: 0 }).getContext("bitmaprenderer").transferFromImageBitmap(null);
  delete element.dataset.drawn;
}

export async function setWords(page, proof, jumpTo) {
  const { lines, links } = await (await ask(`${proof}/${page.index}/words`)).json();
  const layer = page.element.lastElementChild;
  layer.setAttribute("viewBox", `0 0 ${page.size.join(" ")}`);
  if (!hasWords(page)) layer.replaceChildren(svg("text", {}, ...lines.map(line))); // which would end a search or a selection
  for (const old of layer.querySelectorAll("a")) old.remove();
  layer.append(...links.map((one) => link(one, jumpTo)));
  Object.assign(page.element.dataset, { worded: page.fingerprint, proof });
}

// The lines are parts of one text, so that the browser's Find can cross from one to the next.
function line({ words, box: [x, y, width, height] }) {
  const shape = { x, y: y + 0.78 * height, "font-size": 0.85 * height, textLength: width };
  return svg("tspan", { ...shape, lengthAdjust: "spacingAndGlyphs" }, words);
}

function link({ words, to, box: [x, y, width, height] }, jumpTo) {
  const inside = typeof to === "number";
  const target = inside ? { href: `#page-${to + 1}` } : { href: to, target: "_blank", rel: "noopener noreferrer" };
  const name = words.trim() || (inside ? `Page ${to + 1}` : to);
  const element = svg("a", { ...target, "aria-label": name }, svg("rect", { x, y, width, height }));
  if (inside) {
    element.onclick = (event) => {
      event.preventDefault();
      jumpTo(to);
    };
  }
  return element;
}

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}
