// A player's marks as a message for the GM. generator/saves/marks_text.py reads it, and says how it is laid out.
"use strict";

const Changes = (() => {
  const { labels } = SITE;
  const { amount, linesOf, isAside, isSent } = Marks ?? {};
  const newCode = () => Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) => "bcdfghjkmnpqrstvwxz"[byte % 19]).join("");

  const isNew = (mark) => !isAside(mark) && !isSent(mark) && said(mark).length > 0;

  // Whatever is new since the last copy gets a code of its own. The file may have any value that the field `was`.
  function withCode({ marks, copies }) {
    const code = newCode();
    const sent = (mark) => {
      if (isAside(mark)) return { ...mark, sent: undefined };
      const was = mark.sent ? [mark.sent.was, mark.sent.value].flat() : [mark.printed];
      return isNew(mark) ? { ...mark, sent: { code, value: mark.value, was } } : mark;
    };
    return { marks: marks.map(sent), copies: marks.some(isNew) ? [...copies, code] : copies };
  }

  function said({ kind, thing, title, value, sent, told = [] }) {
    const isNumber = thing && !thing.startsWith("slot/");
    if (kind !== "tick" && !value.trim()) return [];
    if (isNumber && sent) return `${title}: ${[sent.was, value].flat().map((one) => amount(kind, one)).filter(Boolean).join(" → ")}`;
    const lines = linesOf(kind === "tick" ? amount(kind, value) : value);
    return lines.filter((line) => !told.includes(line)).map((line) => `${title}: ${line}`);
  }

  function asText(name, { marks, copies }) {
    const lines = [`${labels.changes.replace("{name}", () => name)} [id ${Marks.character.id}]`];
    const codes = [];
    for (const code of copies) {
      const batch = marks.filter(({ sent }) => sent?.code === code).flatMap(said);
      codes.push(code);
      if (batch.length || code === copies.at(-1)) lines.push(...batch, `[end ${codes.splice(0).join(" ")}]`);
    }
    if (!copies.length) lines.push(labels.no_changes, "[end]");
    return [...lines, ...marks.filter(isAside).flatMap(said).map((line) => `${line} (?)`)].join("\n");
  }

  return { withCode, asText };
})();
