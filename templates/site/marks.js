// A character's marks in this browser's storage. It knows no rule of any game.
//
// A field is one blank, or one row of tick boxes, whose value is then the ticked boxes' numbers: "1,3".
// A mark is a field's name and value. It is stored beside a description of the character as it then was,
// so that it can find its field after the game is edited. One that cannot is set aside, and never guessed or dropped.
"use strict";

const Marks = (() => {
  const character = JSON.parse(document.querySelector(".site").dataset.character ?? "null");
  if (!character) return null;
  const prefix = `saddlestitch-marks/${SITE.game}/`;
  const thingOf = (key) => character.things.find((thing) => thing.key === key);
  const ticked = (value) => value.split(",").filter(Boolean);
  const plainNumber = (text) =>
    text.trim().replace("−", "-").replace(/[.,'’\s](?=\d{3}(?!\d))/g, "").replace(/[.,](\d*?)0*$/, (_, cents) => cents && `.${cents}`);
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
    const isNamed = !owner || owner.section === "values" || field.label.startsWith(owner.name);
    field.title = isNamed ? field.label : `${owner.name}: ${field.label}`;
    field.printed = field.kind === "tick" ? boxesWhere(field, (box) => box.defaultChecked) : field.controls[0].defaultValue;
  }
  const fieldOf = (mark) => fields.find((field) => same(field, mark));
  const nameOf = ({ thing, kind, label, number }) => ({ thing, kind, label, number });
  const markOf = (field, value) => ({ ...nameOf(field), title: field.title, printed: field.printed, value });
  const valueOf = (field) => (field.kind === "tick" ? boxesWhere(field, (box) => box.checked) : field.controls[0].value);

  // Each earlier thing's present key, if it surely has one. Copies of one entry have keys that end in /1, /2.
  function keysSince(before) {
    const entryOf = ({ key }) => key.replace(/\/\d+$/, "");
    const copies = ({ things }, thing) => things.filter((other) => entryOf(other) === entryOf(thing));
    const fresh = character.things.filter((thing) => !copies(before, thing).length);

    function heir(thing) {
      const [was, now] = [copies(before, thing), copies(character, thing)];
      const [wasNamed, nowNamed] = [was, now].map((things) => things.filter(({ name }) => name === thing.name));
      // If one of two that are just alike has gone, there is no telling which.
      if (nowNamed.length) return nowNamed.length >= wasNamed.length ? nowNamed[wasNamed.indexOf(thing)] : undefined;
      if (now.length) return now.length === was.length ? now[was.indexOf(thing)] : undefined;
      // It has been renamed in the game, or has left the game and is printed as it was remembered.
      const at = fresh.findIndex(({ like, name, section }) => like === thing.like || (name === thing.name && section === thing.section));
      return at < 0 ? undefined : fresh.splice(at, 1)[0];
    }
    return new Map(before.things.map((thing) => [thing.key, heir(thing)?.key]));
  }

  // An edit may give everyone one more thing, or take one away. A different roll swaps one for another.
  function hasItsThings(before) {
    const held = ({ things }) => things.filter(({ section }) => section !== "values");
    const keys = keysSince(before);
    return held(before).filter(({ key }) => keys.get(key)).length >= Math.min(held(before).length, held(character).length);
  }

  function isAlike(before) {
    const agrees = ([key, numbers]) => before.stats[key]?.some((number, at) => number === numbers[at]) ?? true;
    return hasItsThings(before) && Object.entries(character.stats).every(agrees);
  }

  // A saved character changes in play, so any two of its file, its name and its things will do.
  function isSaved(before) {
    const hasFile = before.file === character.file;
    if (!before.file || (!hasFile && SITE.party.some(({ who }) => who === before.file))) return false;
    return hasFile + (before.name === character.name) + isAlike(before) >= 2;
  }
  const isPregen = (before) => !before.file && before.origin === character.origin && isAlike(before);
  const dealtAs = ({ origin }) => origin.split("/", 2).join(); // its seed and number
  const mayBeKept = (before) => character.file && !before.file && before.name === character.name && dealtAs(before) === dealtAs(character);

  function records() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .flatMap((key) => {
        try {
          const record = JSON.parse(localStorage.getItem(key));
          return record.character.things && record.fields && record.marks ? { ...record, key } : [];
        } catch {
          return []; // Not ours, or damaged.
        }
      })
      .sort((a, b) => b.time - a.time);
  }

  // A label is renamed if its thing has as many as before, and a new one stands in its place.
  function renamed(mark, before, thing) {
    const labels = (all, key) => all.filter((f) => f.thing === key && f.kind === mark.kind).map((f) => f.label);
    const [was, now] = [labels(before, mark.thing), labels(fields, thing)];
    const heir = now[was.indexOf(mark.label)];
    return !now.includes(mark.label) && was.length === now.length && heir && !was.includes(heir) ? heir : mark.label;
  }

  function carriedOver(record) {
    const keys = keysSince(record.character);
    return record.marks.flatMap((earlier) => {
      const thing = keys.get(earlier.thing) ?? earlier.thing;
      const mark = { ...earlier, thing, label: renamed(earlier, record.fields, thing) };
      const field = fieldOf(mark);
      if (!field || mark.aside) return mark;
      if (mark.kind === "notes" && character.notes.includes(mark.value.trim())) return []; // now in the file
      if (keys.has(earlier.thing) && !keys.get(earlier.thing)) return { ...mark, aside: true };
      // Where the GM has changed the file since, the file is the newer.
      const hasLevelled = record.character.level !== character.level && thingOf(thing)?.section === "values";
      if (!character.file || (mark.printed === field.printed && !hasLevelled)) return markOf(field, mark.value);
      const amount = (value) => (mark.kind === "tick" ? ticked(value).length : plainNumber(value));
      return amount(mark.value) === amount(field.printed) ? [] : { ...mark, aside: true };
    });
  }

  // Version 0.1 stored each control apart, by its label and its place among all those with that label.
  const firstPrefix = `saddlestitch/${SITE.game}/${character.origin}/`;
  function firstMarks() {
    const stored = Object.keys(localStorage).flatMap((key) => {
      const found = key.startsWith(firstPrefix) && key.slice(firstPrefix.length).match(/^(\w+)\|([^|]*)\|(\d+)$/);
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

  let key = null; // of this character's record
  let firstKeys = [];
  let namesakes = [];

  // Both of these throw if the browser refuses.
  function load() {
    const all = records();
    const own = all.find((record) => (character.file ? isSaved : isPregen)(record.character));
    // A pregen that the GM has kept brings a copy of its marks. If it has changed much since, they are only offered.
    const sure = own ?? all.find(({ character: other }) => isPregen(other) || (mayBeKept(other) && hasItsThings(other)));
    const record = sure ?? all.find((other) => mayBeKept(other.character));
    const marks = (record ? carriedOver(record) : []).map((mark) => (sure ? mark : { ...mark, aside: true }));
    const first = firstMarks();
    // The last marks made here may be those of another dealing with the same name. They are only mentioned.
    const last = all.find((other) => !other.character.file && other.character.origin === character.origin && other.marks.length);
    namesakes = last && last !== record && last.time > (record?.time ?? 0) ? carriedOver(last).map((mark) => ({ ...mark, aside: true })) : [];
    [key, firstKeys] = [own?.key, first.keys];
    return [...marks, ...first.marks.map((old) => (marks.some((mark) => same(mark, old)) ? { ...old, aside: true } : old))];
  }

  function save(marks) {
    const time = Date.now();
    key ??= `${prefix}${character.file || character.origin}/${time}`;
    localStorage.setItem(key, JSON.stringify({ time, character, fields: fields.map(nameOf), marks }));
    firstKeys.splice(0).forEach((old) => localStorage.removeItem(old));
  }

  return { character, fields, thingOf, fieldOf, markOf, valueOf, ticked, load, save, namesakes: () => namesakes };
})();
