// Looks through PASSAGES as the reader types.
"use strict";

(() => {
  const BEFORE = 40, LENGTH = 160; // characters of an excerpt
  const MOST = 60; // results to list
  const OPEN_END = 20; // how far "12+" reaches, so that a price is not taken for a roll
  const WEIGHTS = { names: 10, figure: 6, text: 2, context: 1.5 }; // of a word, by where it is found
  const search = document.querySelector(".search");
  const [input, status, results] = ["input", ".search-status", ".results"].map((part) => search.querySelector(part));
  const hint = status.textContent;

  const known = new Map(); // every word, with its stems
  const wordsOf = (text) => Words.split(text).flatMap(({ parts }) => parts);
  const telling = (words) => (words.every(Words.isSmall) ? words : words.filter((word) => !Words.isSmall(word)));

  function formsOf(text = "") {
    const forms = new Set(Words.split(text).flatMap(({ forms }) => forms));
    for (const form of forms) if (!known.has(form)) known.set(form, Words.stems(form));
    return forms;
  }

  const passages = PASSAGES.map((passage) => {
    const { title, terms = [], figure, text, context } = passage;
    const names = [title, ...terms];
    return {
      ...passage,
      forms: { names: formsOf(names.join(" ")), figure: formsOf(figure), text: formsOf(text), context: formsOf(context) },
      names: names.map((name) => telling(wordsOf(name))),
      phrases: ` ${[...names, text].map((words) => wordsOf(words).join(" ")).join(" . ")} `,
    };
  });

  function points(passage, { word, meanings }) {
    let best = 0;
    for (const [place, weight] of Object.entries(WEIGHTS)) {
      for (const [meaning, sure] of meanings) if (passage.forms[place].has(meaning)) best = Math.max(best, weight * sure);
    }
    if (!passage.totals) return best;
    // A result answers to its range, and to any total within it.
    const [low, high] = passage.totals;
    const isWithin = /^\d+$/.test(word) && (low ?? 0) <= word && word <= (high ?? low + OPEN_END);
    return isWithin || (/\d/.test(word) && passage.forms.figure.has(word)) ? 2 * WEIGHTS.names : best;
  }

  // Those that have the most of the words, best first.
  function find(asked, phrase) {
    const scored = passages.map((passage) => {
      const each = asked.map((one) => points(passage, one));
      const isAskedFor = (name) => name.length === asked.length && name.every((word, at) => asked[at].meanings.get(word) > 0.5);
      const named = passage.names.findIndex(isAskedFor);
      const bonus = (named < 0 ? 0 : named ? 9 : 10) + 8 * (phrase.includes(" ") && passage.phrases.includes(` ${phrase} `));
      const [title] = passage.names;
      const share = title.filter((word) => asked.some(({ meanings }) => meanings.has(word))).length / (title.length || 1);
      const brevity = passage.text ? 0.25 + 10 / (40 + passage.text.length) : 0; // for ties
      const total = each.reduce((a, b) => a + b, bonus + brevity + 2 * share) * (passage.is_rule ? 1 : 0.6);
      const isNamed = each.some((one, at) => one >= 0.9 * WEIGHTS.names && !/\d/.test(asked[at].word));
      return { passage, words: each.filter(Boolean).length, total, isNamed };
    });
    const most = Math.max(1, ...scored.map(({ words }) => words));
    // A rule that is named for one of the words may be the answer, though it lacks another.
    return scored
      .filter(({ words, isNamed }) => words === most || (isNamed && words === most - 1))
      .map((found) => ({ ...found, total: found.total * (found.words / most) }))
      .sort((a, b) => b.total - a.total)
      .map(({ passage }) => passage);
  }

  function excerpt(text, asked) {
    const hits = Words.split(text).filter(({ forms }) => asked.some(({ meanings }) => forms.some((form) => meanings.has(form))));
    const first = text.length > LENGTH ? (hits[0]?.start ?? 0) : 0;
    const start = first > BEFORE ? Math.min(first, text.indexOf(" ", first - BEFORE) + 1 || first) : 0;
    const space = text.indexOf(" ", start + LENGTH);
    const end = Math.min(space < 0 ? text.length : space, start + 2 * LENGTH);
    const made = element("p", {}, start ? "… " : "");
    let at = start;
    for (const hit of hits.filter((hit) => hit.start >= start && hit.end <= end)) {
      made.append(text.slice(at, hit.start), element("mark", {}, text.slice(hit.start, hit.end)));
      at = hit.end;
    }
    made.append(text.slice(at, end), end < text.length ? "\u00a0…" : "");
    return made;
  }

  function result({ address, title, figure, where, text }, asked) {
    const beside = figure ? element("span", { className: "figure-of" }, figure) : "";
    const place = where === title ? "" : element("i", {}, where);
    return element("li", {}, element("a", { href: address }, element("b", {}, title), " ", beside, " ", place, excerpt(text, asked)));
  }

  function show() {
    const words = wordsOf(input.value.replace(/(\d)\s*[-–−]\s*(?=\d)/g, "$1-")).slice(0, 20);
    const asked = telling(words).map((word) => ({ word, meanings: Words.meanings(word, known) }));
    const found = words.length ? find(asked, words.join(" ")) : [];
    results.replaceChildren(...found.slice(0, MOST).map((passage) => result(passage, asked)));
    const isGuess = asked.every(({ meanings }) => [...meanings.values()].every((sure) => sure === Words.GUESS));
    const some = isGuess && !/\d/.test(input.value) ? SITE.labels.guessed : search.dataset.found;
    const told = found.length ? some.replace("{count}", found.length) : search.dataset.nothing;
    status.textContent = input.value.trim() ? told : hint;
  }

  input.addEventListener("input", show);
  // Going back from a result finds the same list again.
  results.addEventListener("click", () => history.replaceState((input.defaultValue = input.value), ""));
  input.value = history.state ?? "";
  search.classList.add("ready");
  show();
  if (!location.hash) input.focus({ preventScroll: true });
})();
