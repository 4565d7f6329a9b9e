// Keeps a character's ticks and notes in this browser. It knows no rule of any game.
"use strict";

(() => {
  const sheet = document.querySelector(".character");
  const saving = sheet.querySelector(".saving");
  const controls = [...sheet.querySelectorAll("input, textarea")];
  const key = (control) => `saddlestitch/${sheet.dataset.savedAs}/${control.name}`;

  function show() {
    for (const control of controls) {
      const saved = localStorage.getItem(key(control));
      if (control.type === "checkbox") control.checked = saved === null ? control.defaultChecked : saved === "true";
      else control.value = saved ?? control.defaultValue;
    }
  }

  // Version 0.1 stored marks by label and position.
  function migrate() {
    for (const control of controls) {
      const earlier = key({ name: control.dataset.firstName });
      const saved = localStorage.getItem(earlier);
      if (saved !== null && localStorage.getItem(key(control)) === null) localStorage.setItem(key(control), saved);
      localStorage.removeItem(earlier);
    }
  }

  try {
    migrate();
    show();
  } catch {
    return; // This browser allows no storage. The boxes still work, and the page promises nothing.
  }
  sheet.addEventListener("input", ({ target }) => {
    localStorage.setItem(key(target), target.type === "checkbox" ? target.checked : target.value);
  });
  addEventListener("storage", show); // the same character in another tab
  saving?.classList.add("ready");
  saving?.querySelector("button")?.addEventListener("click", () => {
    if (!confirm(saving.dataset.question)) return;
    for (const control of controls) localStorage.removeItem(key(control));
    show();
  });
})();
