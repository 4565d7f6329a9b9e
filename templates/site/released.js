// What sites built before characters had ids left in this browser. Each thing is read once, and deleted when it has
// been stored under an id. Nothing else here tells one character from another by resemblance.
"use strict";

const Released = (() => {
  const prefix = `saddlestitch-marks/${SITE.game}/`;
  // A saved character was known by a digest of its `file`, and a pregen by its `origin`: seed/number/level/name.
  const who = ({ file, origin }) => file || origin;
  const dealtAs = ({ origin }) => origin.match(/^[^/]+\/\d+\//)?.[0];
  const isSameDeal = (a, b) => Boolean(dealtAs(a)) && dealtAs(a) === dealtAs(b);

  function hasItsThings(before, character) {
    const held = ({ things }) => things.filter(({ section }) => section !== "values");
    const shared = held(before).filter(({ key }) => held(character).some((thing) => thing.key === key));
    return shared.length > held(before).length / 2;
  }

  // A character changes in play, so any two of its file, its deal, its name and its things will do.
  // Pregens of one deal and name can still be different people, so a pregen needs all that it has.
  function likeness(before, character) {
    const now = character.released;
    const isOthers = SITE.party.some(({ id, released }) => id !== character.id && who(released) === who(before));
    if (isOthers || (before.file && !now.file)) return 0;
    const [isDeal, isName, isThings] = [isSameDeal(before, now), before.name === character.name, hasItsThings(before, character)];
    if (!now.file) return before.origin === now.origin && (isThings || !character.things.some(({ section }) => section !== "values")) ? 2 : 0;
    if (!before.file) return isDeal && (isName || isThings) ? 2 : 0;
    return 2 * (before.file === now.file) + isDeal + isName + isThings > 2 || (isName && isThings) ? 3 : 0;
  }

  function record(character, storedUnder) {
    const scored = storedUnder(prefix).map((one) => ({ ...one, score: likeness(one.character, character) }));
    const [best] = scored.filter(({ score }) => score).sort((a, b) => b.score - a.score || b.time - a.time);
    // Those sites printed every maximum full.
    return best && { ...best, marks: best.marks.map((mark) => ({ ...mark, isFull: true })) };
  }

  // Version 0.1 stored each control apart, by its label and its place among all those with that label.
  function firstMarks(character) {
    const { fields, markOf, boxesWhere, ticked } = Marks;
    const start = `saddlestitch/${SITE.game}/${character.released.origin}/`;
    const stored = Object.keys(localStorage).flatMap((key) => {
      const found = key.startsWith(start) && key.slice(start.length).match(/^(\w+)\|([^|]*)\|(\d+)$/);
      return found ? { key, kind: found[1], label: found[2], place: found[3], value: localStorage.getItem(key) } : [];
    });
    // The one box for notes is known by any label.
    const isFor = (field) => (old) => old.kind === field.kind && (old.label === field.label || old.kind === "notes");
    const [marks, placed] = [[], new Set()];
    for (const field of fields) {
      const alike = stored.filter(isFor(field));
      const at = (control) => alike.find((old) => old.place === control.dataset.place);
      const own = field.controls.map(at).filter(Boolean);
      if (!own.length) continue;
      own.forEach((old) => placed.add(old));
      if (field.kind === "tick") {
        const isPrinted = (box) => ticked(field.printed).includes(String(field.controls.indexOf(box) + 1));
        const value = boxesWhere(field, (box) => (at(box) ? at(box).value === "true" : isPrinted(box)));
        // If two things have such boxes, an edit to the first may have moved the places. Only the player knows.
        const aside = fields.filter(isFor(field)).length > 1 || own.length < alike.length;
        if (value !== field.printed) marks.push({ ...markOf(field, value), aside });
      } else {
        const words = [...field.controls[0].parentNode.querySelectorAll("span, small")];
        const value = words.reduce((text, { textContent }) => text.replace(textContent, ""), own[0].value);
        if (value.trim()) marks.push(markOf(field, words.length ? value.trim() : value));
      }
    }
    for (const { kind, label, place, value } of stored.filter((old) => !placed.has(old))) {
      const isTick = kind === "tick";
      if (value && !(isTick && value === "false")) marks.push({ kind, title: label, value: isTick ? place : value, aside: true });
    }
    return { marks, keys: stored.map(({ key }) => key) };
  }

  // Stores the id of the player's own character under this key, if it is on this site.
  function moveMine(key) {
    const oldKey = `saddlestitch-mine/${SITE.game}`;
    const old = localStorage.getItem(oldKey);
    if (!old) return;
    const member =
      SITE.party.find(({ released }) => who(released) === old) ??
      SITE.party.find(({ released }) => released.file && isSameDeal(released, { origin: old }));
    if (member && !localStorage.getItem(key)) localStorage.setItem(key, member.id);
    if (localStorage.getItem(key)) localStorage.removeItem(oldKey);
  }

  return { prefix, record, firstMarks, moveMine };
})();
