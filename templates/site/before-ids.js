// What sites built before characters had ids left in this browser. Each thing is read once, and deleted when it has
// been stored under an id.
"use strict";

const BeforeIds = (() => {
  const prefix = `saddlestitch-marks/${SITE.game}/`;
  // A saved character was known by a digest of its `file`, and a pregen by its `origin`: seed/number/level/name.
  const who = ({ file, origin }) => file || origin;
  const dealtAs = ({ origin }) => origin.match(/^[^/]+\/\d+\//)?.[0];
  const isSameDeal = (a, b) => Boolean(dealtAs(a)) && dealtAs(a) === dealtAs(b);

  // The member who was known by that name, or else the one who was kept from that pregen.
  const heirOf = (before) =>
    SITE.party.find(({ beforeIds }) => who(beforeIds) === who(before)) ??
    SITE.party.find(({ beforeIds }) => !before.file && beforeIds.file && isSameDeal(beforeIds, before));

  // A kept pregen had a record for each, and the saved one began as a copy of the other.
  function record(character, storedUnder) {
    const own = storedUnder(prefix).filter((one) => heirOf(one.character)?.id === character.id);
    const [last] = own.sort((a, b) => Boolean(b.character.file) - Boolean(a.character.file) || b.time - a.time);
    // Those sites printed every maximum full.
    return last && { ...last, marks: last.marks.map((mark) => ({ ...mark, isFull: true })) };
  }

  // Version 0.1 stored each control apart, by its label and its place among all those with that label.
  function firstMarks(character) {
    const { fields, markOf, boxesWhere, ticked } = Marks;
    const start = `saddlestitch/${SITE.game}/${character.beforeIds.origin}/`;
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
    const member = heirOf({ origin: old });
    if (member && !localStorage.getItem(key)) localStorage.setItem(key, member.id);
    if (localStorage.getItem(key)) localStorage.removeItem(oldKey);
  }

  return { prefix, record, firstMarks, moveMine };
})();
