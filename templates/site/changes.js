// A player's marks as lines of a character's file, for the GM. What a file has no key for is a comment.
"use strict";

function changesAsText(name, marks, isAside) {
  const quoted = (text) => (/^(-?\d+(\.\d+)?|\p{L}([\p{L}\d _'’-]*[\p{L}\d])?)$/u.test(text) ? text : JSON.stringify(text));
  const conditions = Marks.character.things.filter(({ section }) => section === "conditions").map(({ name }) => name);
  const forFile = ({ lowered }, number) =>
    lowered && !isNaN(number) ? `${Number(number) + lowered} # ${conditions.join(", ")} → ${number}` : quoted(number);
  const sections = { values: [], notes: [], features: [], items: [], conditions: [] };
  const used = new Map();
  const comments = [];
  for (const mark of marks) {
    const thing = Marks.thingOf(mark.thing);
    const field = Marks.fieldOf(mark);
    const value = mark.kind === "tick" ? String(Marks.ticked(mark.value).length) : mark.value.trim();
    if (!value) continue;
    if (isAside(mark)) comments.push(`${mark.title}: ${value} (?)`);
    else if (thing?.isMaximum) comments.push(`${mark.title}: ${value} / ${field.printed}`); // a number would replace the maximum
    else if (thing?.section === "values") sections.values.push(`${quoted(thing.name)}: ${forFile(thing, value.replace("−", "-"))}`);
    else if (thing?.section && mark.kind === "tick") used.set(thing, [...(used.get(thing) ?? []), `${quoted(mark.label)}: ${value}`]);
    else if (mark.thing.startsWith("slot/")) sections.items.push(`- ${quoted(value)}`);
    else if (!mark.thing && mark.kind !== "tick") sections.notes.push(`${quoted(mark.label)}: ${quoted(value)}`);
    else comments.push(`${mark.title}: ${value} ${field.controls[0].parentNode.querySelector(".amount small")?.textContent ?? ""}`);
  }
  for (const [thing, rows] of used) sections[thing.section].push(`- {name: ${quoted(thing.name)}, used: {${rows.join(", ")}}}`);
  const lines = Object.entries(sections).flatMap(([key, inside]) => (inside.length ? [`${key}:`, ...inside.map((line) => `  ${line}`)] : []));
  const comment = (text) => text.trim().replace(/^/gm, "# ");
  const body = [...lines, ...comments.map(comment)];
  const title = SITE.labels.changes.replace("{name}", () => name);
  return [comment(title), ...(body.length ? body : [comment(SITE.labels.no_changes)])].join("\n");
}
