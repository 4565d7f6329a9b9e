// Words as search compares them. The endings and the small words are labels, so that any language can give its own.
"use strict";

const Words = (() => {
  // Letters that Unicode does not take apart, and signs that a phone's keyboard lacks.
  const PLAIN = { ø: "o", æ: "ae", œ: "oe", ß: "ss", đ: "d", ð: "d", þ: "th", ł: "l", ħ: "h", ı: "i", ς: "σ", "−": "-", "–": "-", "‑": "-" };
  const fold = (text) =>
    text
      .toLowerCase()
      .normalize("NFKD")
      .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\xad'’‘]/g, "")
      .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);

  // A number with its sign or range (+1, 7-9, 8+, $1,000), or a word with its hyphens (re-roll, 2d6+1).
  const TOKEN =
    /[-+−\p{Sc}]?\d+(?:[.,]\d+)*(?:[-–−]\d+|[-+−–])?(?![\p{L}\d])|[\p{L}\d][\p{L}\p{M}\d\xad]*(?:[-‑'’+−][\p{L}\d][\p{L}\p{M}\d]*)*/gu;
  const GUESS = 0.4; // how sure a slip of the finger is
  const isNumber = (word) => !/\p{L}/u.test(word);
  const listed = (label) => fold(SITE.labels[label]).split(/[\s,]+/).filter(Boolean);
  const endings = listed("word_endings").map((ending) => ending.split("/")); // ying/ie makes "tie" of "tying"
  const small = new Set(listed("small_words"));

  // Whatever it may be without an ending. Two words are alike if they share one: "dodging" and "dodged" give "dodg".
  function stems(word) {
    if (/\d/.test(word)) return [word];
    const cut = endings.flatMap(([ending, instead = ""]) => (word.endsWith(ending) ? word.slice(0, -ending.length) + instead : []));
    const tidied = cut.map((stem) => stem.replace(/(.)\1$/, "$1"));
    return [word, ...[word.replace(/[ey]$/, ""), ...cut, ...tidied].filter((stem) => stem.length >= 3)];
  }

  // Each with its place in the text, its parts, and all the forms that it answers to.
  function split(text) {
    return [...text.matchAll(TOKEN)].map(({ 0: typed, index }) => {
      const word = fold(typed).replace(/^1(?=\p{L}\d)/u, "").replace(/,(?=\d{3}\b)/g, ""); // 1d6 is d6
      const pieces = word.split(/[-+\p{Sc}]/u).filter(Boolean);
      const forms = isNumber(word) ? [word, ...pieces] : [word.replaceAll("-", ""), ...pieces];
      return { start: index, end: index + typed.length, parts: /\d/.test(word) ? [word] : pieces, forms };
    });
  }

  // One letter added, lost or changed, or two swapped.
  function isSlip(a, b) {
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    const [x, y] = [a.slice(at), b.slice(at)];
    return x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1) || x === y[1] + y[0] + y.slice(2);
  }

  // Which of the known words a typed one may mean, and how surely, up to 1.
  function meanings(word, known) {
    const own = stems(word);
    const sureness = (other, others) => {
      if (other === word) return 1;
      if (isNumber(word)) return other === word.replace(/\p{Sc}/u, "") ? 0.1 : 0;
      if (others.some((stem) => own.includes(stem))) return 0.9;
      if (other.startsWith(word)) return 0.5; // still being typed
      // Scripts from U+0E00 on may put no spaces between their words.
      return (word.length > 3 || word >= "\u0e00") && other.includes(word) ? 0.15 : 0;
    };
    const guess = (other) => word.length > 3 && other.length > 3 && (word.startsWith(other) || (word.length > 4 && isSlip(word, other)));
    const found = [...known].map(([other, others]) => [other, sureness(other, others)]).filter(([, sure]) => sure);
    return new Map(found.length || /\d/.test(word) ? found : [...known.keys()].filter(guess).map((other) => [other, GUESS]));
  }

  return { GUESS, split, stems, meanings, isSmall: (word) => small.has(word) };
})();
