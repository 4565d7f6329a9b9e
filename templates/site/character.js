// Makes a character's page a sheet to play from.
"use strict";

(() => {
  if (!Marks) return;
  const { labels } = SITE;
  const sheet = document.querySelector(".character");
  const saving = sheet.querySelector(".saving");
  const member = SITE.party.find(({ id }) => id === Marks.character.id);
  const button = (text, onclick, properties) => element("button", { type: "button", onclick, ...properties }, text);
  const { isAside } = Marks;
  const markOn = (field) => state.marks.find((mark) => !isAside(mark) && Marks.fieldOf(mark) === field);
  let state = { marks: [], copies: [], spent: [] };

  const notSaved = element("p", { className: "not-saved" }, labels.not_saved);
  notSaved.setAttribute("role", "alert");

  function storing(work) {
    try {
      work();
      notSaved.remove();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      if (!notSaved.isConnected) sheet.after(notSaved);
    }
    saving?.querySelector("p")?.toggleAttribute("hidden", notSaved.isConnected);
  }

  // What could not be stored lives only in this page, so nothing may be loaded over it.
  function load() {
    if (!notSaved.isConnected) storing(() => (state = Marks.load()));
    show();
  }

  function keep(changed) {
    Object.assign(state, changed);
    storing(() => Marks.save(state));
    copied.remove();
  }

  function withMark(field, value) {
    const earlier = markOn(field);
    const others = state.marks.filter((mark) => mark !== earlier);
    // If the GM has been sent another number, they must hear that it is back as printed.
    return value === field.printed && !earlier?.sent ? others : [...others, Marks.markOf(field, value, earlier)];
  }

  function show() {
    for (const field of Marks.fields) {
      const value = markOn(field)?.value ?? field.printed;
      field.controls.forEach((control, at) => {
        if (field.kind === "tick") control.checked = Marks.ticked(value).includes(String(at + 1));
        else if (control.value !== value) control.value = value;
        settle(control);
      });
    }
    aside.replaceChildren(element("b", {}, labels.set_aside), ...state.marks.filter(isAside).map(asideRow));
    aside.hidden = !state.marks.some(isAside);
    claim.checked = Mine.get() === member;
  }

  // On going back to a page, Safari puts its inputs back to their defaults, after telling us that it is shown.
  function settle(control) {
    if (control.type === "checkbox") control.defaultChecked = control.checked;
    else if (control.type === "text") control.defaultValue = control.value;
    fit(control);
  }

  function fit(control) {
    if (control.inputMode) control.style.setProperty("--length", control.value.length);
    if (control.tagName !== "TEXTAREA") return;
    // Shrinking it to measure it would make the page jump, so it shrinks only when it is empty.
    if (!control.value) control.style.height = "";
    if (control.scrollHeight > control.clientHeight) control.style.height = `${control.scrollHeight + 2}px`;
  }

  const aside = element("div", { className: "set-aside" });

  function asideRow(mark) {
    const field = Marks.fieldOf(mark);
    const decide = (changed) => {
      keep({ marks: changed.filter((other) => other !== mark) });
      show();
    };
    const value = mark.kind === "tick" ? `✓ ${Marks.ticked(mark.value).join(", ") || 0}` : mark.value;
    return element(
      "div",
      {},
      element("span", {}, `${mark.title} → ${value}`),
      field ? button(labels.put_back, () => decide(withMark(field, Marks.fitted(field, mark.value)))) : "",
      button(labels.forget, () => decide(state.marks)),
    );
  }

  const language = document.documentElement.lang.match(/^[a-z]{2,3}(-[a-z]{2}\b)?/i)?.[0];

  // Changes the first number in the box, and leaves any words alone.
  function step(input, by) {
    const text = input.value.trim() || input.placeholder;
    const found = text.match(/([-−]?)(\d+(?:[.,'’\s]\d{3}(?!\d))*)(?:[.,](\d+))?/);
    const [whole, sign, digits, fraction = ""] = found ?? ["", "", "0"];
    const number = Number(`${sign && "-"}${digits.replace(/\D/g, "")}.${fraction}0`) + by;
    const places = Math.min(fraction.length, 10);
    const written = number.toLocaleString(language, { numberingSystem: "latn", minimumFractionDigits: places });
    input.value = found ? text.replace(whole, written.replace("-", "−")) : `${number} ${text}`.trim();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const input of sheet.querySelectorAll(".counter input")) {
    const [less, more] = [["−", -1], ["+", 1]].map(([sign, by]) => {
      const made = button(sign, () => step(input, by));
      made.setAttribute("aria-label", `${input.dataset.label} ${sign}1`);
      return made;
    });
    input.parentNode.before(less);
    input.parentNode.after(more);
    // Typing replaces the number. Only a second tap may put the caret inside it.
    input.addEventListener("focus", () => input.select());
    input.addEventListener("mousedown", (event) => {
      if (document.activeElement === input) return;
      event.preventDefault();
      input.focus();
    });
  }

  const copiedText = element("textarea", { readOnly: true, rows: 2 });
  const copiedStatus = element("p", {});
  const copied = element("div", { className: "copied" }, copiedStatus, copiedText);
  copiedText.setAttribute("aria-label", labels.copy);
  copiedStatus.setAttribute("role", "status");

  // The text is shown as well, since a site that is not on https has no clipboard.
  async function copy() {
    keep(Changes.withCode(state));
    copiedText.value = Changes.asText(member.title, state);
    saving.after(copied);
    fit(copiedText);
    try {
      await navigator.clipboard.writeText(copiedText.value);
      copiedStatus.textContent = labels.copied;
    } catch {
      copiedStatus.textContent = labels.not_copied;
      copiedText.select();
    }
    copied.scrollIntoView({ block: "nearest" });
  }

  const claim = element("input", { type: "checkbox", onchange: () => setMine(claim.checked) });
  function setMine(isMine) {
    try {
      Mine.set(isMine && member);
    } catch {
      // The box stays as it was, which says enough.
    }
    claim.checked = Mine.get() === member;
  }
  const everyone = element("a", { href: "characters.html" }, labels.everyone);
  sheet.before(element("div", { className: "whose" }, element("label", {}, claim, labels.claim), everyone), aside);

  sheet.addEventListener("input", ({ target }) => {
    const field = Marks.fields.find(({ controls }) => controls.includes(target));
    if (!field) return;
    settle(target);
    keep({ marks: withMark(field, Marks.valueOf(field)) });
    if (!Mine.get()) setMine(true);
  });
  const reset = saving?.querySelector("button");
  reset?.addEventListener("click", () => {
    if (!confirm(saving.dataset.question)) return;
    keep({ marks: [], copies: [] });
    show();
  });
  reset?.parentNode.before(button(labels.copy, copy));
  saving?.classList.add("ready");

  load();
  const earlier = notSaved.isConnected || state.marks.length ? [] : Marks.namesake();
  if (earlier.length) {
    const showThem = () => {
      keep({ marks: [...state.marks, ...earlier] });
      notice.remove();
      show();
    };
    const notice = element("p", { className: "earlier" }, labels.earlier.replace("{name}", () => member.title), button(labels.show, showThem));
    aside.before(notice);
  }
  // What this publication made of the marks is stored, so that none comes back. An old page must not do that.
  Current.confirmed.then(() => state.isStored && !state.isBehind && storing(() => Marks.save(state)));
  addEventListener("storage", load); // the same character in another tab
  addEventListener("pageshow", load);
  addEventListener("resize", show);
  document.fonts.ready.then(show);

  // Coming back from a rule finds the same place on the sheet, by the tab as well as by going back.
  const place = `saddlestitch-place/${SITE.game}/${member.id}`;
  if (!notSaved.isConnected) {
    addEventListener("pagehide", () => sessionStorage.setItem(place, scrollY));
    const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    const top = Number(sessionStorage.getItem(place));
    if (isNewVisit && top && claim.checked && aside.hidden) document.fonts.ready.then(() => scrollTo(0, top));
  }
})();
