// A character's marks in this browser's storage, under the character's id. Of the game's rules, it is told only what a level costs.
//
// A field is one blank, or one row of tick boxes, whose value is then the ticked boxes' numbers: "1,3".
// A mark is a field's name and value, with what the field had `printed`, and what was last `sent` to the GM.
// It is stored beside a list of the character's things as they then were, so that it can find its field after an edit.
// One that cannot is set aside. One is dropped only when the file has taken it, or a level has spent it.
"use strict";

const Marks = (() => {
  const character = JSON.parse(document.querySelector(".site").dataset.character ?? "null");
  if (!character) return null;
  const prefix = `saddlestitch-character/${SITE.game}/`;
  const thingOf = (key) => character.things.find((thing) => thing.key === key);
  const ticked = (value) => value.split(",").filter(Boolean);
  const firstBoxes = (count) => Array.from({ length: count }, (_, at) => at + 1).join();
  const plainNumber = (text) =>
    text.trim().replace("−", "-").replace(/[.,'’\s](?=\d{3}(?!\d))/g, "").replace(/[.,](\d\d?)$/, (_, cents) => (+cents ? `.${cents.padEnd(2, "0")}` : ""));
  // A file counts ticks, and does not know which boxes have them.
  const amount = (kind, value) => (kind === "tick" ? String(ticked(value).length) : plainNumber(value));
  const linesOf = (text) => text.split("\n").map((line) => line.trim().replace(/\s+/g, " ")).filter(Boolean);
  const same = (a, b) => ["thing", "kind", "label", "number"].every((part) => a[part] === b[part]);

  const fields = [];
  for (const control of document.querySelectorAll(".character [data-label]")) {
    const [, thing, kind, number] = control.name.match(/^(.*)\|([^|]*)\|\d+\|(\d+)$/s);
    const name = { thing, kind, label: control.dataset.label, number: kind === "tick" ? "" : number };
    const field = fields.find((other) => same(other, name)) ?? fields[fields.push({ ...name, controls: [] }) - 1];
    field.controls.push(control);
  }
  const boxesWhere = (field, test) => field.controls.flatMap((box, at) => (test(box) ? at + 1 : [])).join();
  for (const field of fields) {
    const owner = thingOf(field.thing);
    const isHeld = owner && owner.section !== "values";
    field.title = isHeld ? `${owner.title}, ${field.kind === "tick" ? field.label : SITE.labels.hp}` : field.label;
    field.printed = field.kind === "tick" ? boxesWhere(field, (box) => box.defaultChecked) : field.controls[0].defaultValue;
    field.isFull = Boolean(owner?.isFull) && field.kind !== "tick";
  }
  const fieldOf = (mark) => fields.find((field) => same(field, mark));
  const nameOf = ({ thing, kind, label, number }) => ({ thing, kind, label, number });
  const markOf = (field, value, { sent, told } = {}) => ({ ...nameOf(field), title: field.title, printed: field.printed, isFull: field.isFull, value, sent, told });
  const valueOf = (field) => (field.kind === "tick" ? boxesWhere(field, (box) => box.checked) : field.controls[0].value);
  const fitted = (field, value) => (field.kind === "tick" ? ticked(value).filter((box) => box <= field.controls.length).join() : value);
  const isAside = (mark) => Boolean(mark.aside) || !fieldOf(mark) || fitted(fieldOf(mark), mark.value) !== mark.value;
  const isSent = (mark) => mark.sent?.value === mark.value;

  // Each earlier thing's present key, if it surely has one. Copies of one entry have keys that end in /1, /2.
  function keysSince(before) {
    const entryOf = ({ key }) => key.replace(/\/\d+$/, "");
    const copies = (things, thing) => things.filter((other) => entryOf(other) === entryOf(thing));
    const fresh = character.things.filter((thing) => !copies(before, thing).length);

    function heir(thing) {
      const [was, now] = [copies(before, thing), copies(character.things, thing)];
      const [wasNamed, nowNamed] = [was, now].map((things) => things.filter(({ name }) => name === thing.name));
      // If one of two that are just alike has gone, there is no telling which.
      if (nowNamed.length) return nowNamed.length >= wasNamed.length ? nowNamed[wasNamed.indexOf(thing)] : undefined;
      if (now.length) return now.length === was.length ? now[was.indexOf(thing)] : undefined;
      // It has been renamed in the game, or has left the game and is printed as it was remembered.
      const at = fresh.findIndex(({ row, name, section }) => row === thing.row || (name === thing.name && section === thing.section));
      return at < 0 ? undefined : fresh.splice(at, 1)[0];
    }
    return new Map(before.map((thing) => [thing.key, heir(thing)?.key]));
  }

  // A label is renamed if its thing has as many as before, and a new one stands in its place.
  function renamed(mark, before, thing) {
    const labels = (all, key) => all.filter((f) => f.thing === key && f.kind === mark.kind).map((f) => f.label);
    const [was, now] = [labels(before, mark.thing), labels(fields, thing)];
    const heir = now[was.indexOf(mark.label)];
    return !now.includes(mark.label) && was.length === now.length && heir && !was.includes(heir) ? heir : mark.label;
  }

  const isTaken = (mark) => character.pasted.includes(mark.sent?.code);

  // A note loses the lines that the sheet now prints. Others that the GM has been `told` stay, but are not sent again.
  function noteOnToday(mark, field, record) {
    const has = ({ notes }, line) => notes.some((note) => `; ${linesOf(note).join("; ")}; `.includes(`; ${line}; `));
    const told = [...(mark.told ?? []), ...(isTaken(mark) ? linesOf(mark.sent.value) : [])];
    const isPrinted = ([line]) => has(character, line) && (told.includes(line) || !has(record.character, line));
    const value = mark.value.split("\n").filter((line) => !isPrinted(linesOf(line))).join("\n");
    const history = { sent: isTaken(mark) ? undefined : mark.sent, told: told.filter((line) => linesOf(value).includes(line)) };
    return linesOf(value).length ? [markOf(field, value, history)] : [];
  }

  // What becomes of a mark, now that its field prints what it does: a list of one mark, or of none.
  function onToday(mark, field, record) {
    if (mark.kind === "notes") return noteOnToday(mark, field, record);
    const kept = (value) => [markOf(field, value, isTaken(mark) ? {} : mark)];
    const isPrinted = (value) => amount(mark.kind, value) === amount(mark.kind, field.printed);
    const isUnchanged = isPrinted(mark.printed) || (mark.isFull && field.isFull);
    const cost = (thingOf(mark.thing)?.levelCost ?? 0) * (character.level - record.character.level);
    if (cost > 0) {
      const left = amount(mark.kind, mark.value) - cost;
      if (left < 0 && isUnchanged) return kept(mark.value);
      if (left >= 0) return left && isUnchanged ? kept(mark.kind === "tick" ? firstBoxes(left) : String(left)) : [];
    }
    // The file may have taken any of the player's earlier numbers. It cannot go back to one before that.
    const earlier = mark.sent && !isTaken(mark) ? [mark.sent.was].flat() : [];
    const reached = earlier.findIndex(isPrinted);
    if (reached >= 0) return [markOf(field, mark.value, { sent: { ...mark.sent, was: earlier.slice(reached) } })];
    const followsWhatWasSent = mark.sent && isPrinted(mark.sent.value);
    if (!character.isSaved || followsWhatWasSent || (isUnchanged && !isTaken(mark))) return kept(mark.value);
    // The GM has changed the file since, so the file is the newer.
    return isPrinted(mark.value) ? [] : [{ ...mark, aside: true }];
  }

  function carriedOver(record) {
    const keys = keysSince(record.character.things);
    return record.marks.flatMap((earlier) => {
      if (isSent(earlier) && isTaken(earlier) && earlier.kind !== "notes") return [];
      const thing = keys.get(earlier.thing) ?? earlier.thing;
      const mark = { ...earlier, thing, label: renamed(earlier, record.fields, thing) };
      if (!fieldOf(mark)) return mark;
      if (mark.aside) return amount(mark.kind, mark.value) === amount(mark.kind, fieldOf(mark).printed) ? [] : mark;
      if (keys.has(earlier.thing) && !keys.get(earlier.thing)) return { ...mark, aside: true };
      return onToday(mark, fieldOf(mark), record);
    });
  }

  function stored(key) {
    const text = localStorage.getItem(key);
    try {
      const record = JSON.parse(text);
      return record.character.things && record.fields && record.marks ? { ...record, key } : undefined;
    } catch {
      return undefined; // There is none, or it is damaged.
    }
  }
  const storedUnder = (start) => Object.keys(localStorage).flatMap((key) => (key.startsWith(start) && stored(key)) || []);

  // The functions below throw if the browser refuses.

  // `copies` are the codes that the GM's file has yet to take. `spent` are the keys to delete once this is saved.
  function load() {
    const own = stored(prefix + character.id);
    const record = own ?? BeforeIds.record(character, storedUnder);
    const marks = record ? carriedOver(record) : [];
    const first = own ? { marks: [], keys: [] } : BeforeIds.firstMarks(character);
    return {
      marks: [...marks, ...first.marks.map((old) => (marks.some((mark) => same(mark, old)) ? { ...old, aside: true } : old))],
      copies: (record?.copies ?? []).filter((code) => !character.pasted.includes(code)),
      spent: record && !own ? [record.key, ...first.keys] : first.keys,
      isStored: Boolean(record || first.keys.length),
      // The pregens' site may still be up beside the party's.
      isBehind: Boolean(own?.character.isSaved) && !character.isSaved,
    };
  }

  function save({ marks, copies, spent }) {
    localStorage.setItem(prefix + character.id, JSON.stringify({ character, fields: fields.map(nameOf), marks, copies }));
    spent.splice(0).forEach((old) => localStorage.removeItem(old));
  }

  // The marks of someone of this name who is no longer on the site. They are only offered, and only on a clean sheet.
  function namesake() {
    const isGone = ({ id }) => !SITE.party.some((member) => member.id === id);
    const record = [...storedUnder(prefix), ...storedUnder(BeforeIds.prefix)].find(
      ({ character: other, marks }) => marks.length && other.name && other.name === character.name && isGone(other),
    );
    return record && !stored(prefix + character.id) ? carriedOver(record).map((mark) => ({ ...mark, aside: true })) : [];
  }

  return { character, fields, fieldOf, markOf, valueOf, boxesWhere, ticked, amount, linesOf, fitted, isAside, isSent, load, save, namesake };
})();
