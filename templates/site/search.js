// Looks through PASSAGES as the reader types. A game's words only ever become text nodes.
"use strict";

(() => {
  const BEFORE = 40, LENGTH = 160; // characters of an excerpt
  const search = document.querySelector(".search");
  const [input, status, results] = ["input", ".search-status", ".results"].map((part) => search.querySelector(part));
  const hint = status.textContent;

  // Blind to case, accents and the style of quotes and dashes. The length stays, so places carry over.
  const fold = (text) =>
    text
      .replace(/[‘’]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/[−–—]/g, "-")
      .replace(/[^ -@[-~]/g, (letter) => letter.toLowerCase().normalize("NFD")[0]);

  const passages = PASSAGES.map((passage) => ({
    ...passage,
    names: [passage.title, ...passage.terms].map(fold),
    folded: fold(passage.text),
  }));

  const startsAWord = (text, word) => ` ${text}`.includes(` ${word}`);

  function score({ names, folded }, words) {
    const name = names.join(" ");
    const each = words.map(
      (word) => 8 * startsAWord(name, word) + 2 * startsAWord(folded, word) + (name + " " + folded).includes(word),
    );
    if (each.includes(0)) return 0;
    return each.reduce((a, b) => a + b) + 20 * names.includes(words.join(" ")) + (folded ? 3 : 0);
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function excerpt({ text, folded }, words) {
    const first = Math.max(0, ...words.slice(0, 1).map((word) => folded.indexOf(word)));
    const start = first > BEFORE ? Math.min(first, text.indexOf(" ", first - BEFORE) + 1 || first) : 0;
    const space = text.indexOf(" ", start + LENGTH);
    const end = Math.min(space < 0 ? text.length : space, start + 2 * LENGTH);
    const made = element("p", start ? "… " : "");
    for (let at = start; at < end; ) {
      const word = words.find((word) => folded.startsWith(word, at));
      made.append(word ? element("mark", text.slice(at, at + word.length)) : text[at]);
      at += word ? word.length : 1;
    }
    made.append(end < text.length ? "\u00a0…" : "");
    made.normalize();
    return made;
  }

  function result(passage, words) {
    const where = passage.where === passage.title ? "" : element("i", passage.where);
    const link = element("a", element("b", passage.title), " ", where, excerpt(passage, words));
    link.href = passage.address;
    return element("li", link);
  }

  function show() {
    const words = fold(input.value.normalize()).split(/\s+/).filter(Boolean);
    const found = passages
      .map((passage) => ({ passage, points: words.length && score(passage, words) }))
      .filter(({ points }) => points)
      .sort((a, b) => b.points - a.points);
    results.replaceChildren(...found.map(({ passage }) => result(passage, words)));
    const told = found.length ? search.dataset.found.replace("{count}", found.length) : search.dataset.nothing;
    status.textContent = words.length ? told : hint;
  }

  input.addEventListener("input", show);
  // Going back from a result finds the same list again.
  results.addEventListener("click", () => history.replaceState(input.value, ""));
  input.value = history.state ?? "";
  search.classList.add("ready");
  show();
  if (!location.hash) input.focus({ preventScroll: true });
})();
