// A host may serve an old page after the site is published again. So each page asks latest.js, past every cache, which
// publication is the latest, and goes to its own copy in that. Old pages load this file too, so its name never changes.
"use strict";

const Current = (() => {
  const own = document.querySelector('meta[name="publication"]').content;
  let confirm;
  const confirmed = new Promise((resolve) => (confirm = resolve));

  function ask() {
    if (location.protocol === "file:") return confirm();
    const script = Object.assign(document.createElement("script"), { src: `latest.js?${Date.now()}` });
    script.onload = script.onerror = () => script.remove();
    document.head.append(script);
  }

  function is({ publication, pages }) {
    if (publication === own) return confirm();
    const address = new URL(location);
    // Asking twice would never end on a host that ignores the question. Leaving would lose marks that are not stored.
    if (address.searchParams.get("v") === publication || document.querySelector(".not-saved")) return;
    address.searchParams.set("v", publication);
    const isThere = pages.includes(document.querySelector('meta[name="page"]').content);
    location.replace(isThere ? address : `index.html?v=${publication}`);
  }

  ask();
  addEventListener("pageshow", ({ persisted }) => persisted && ask());
  document.addEventListener("visibilitychange", () => document.hidden || ask()); // A tab may be open since last week.
  return { is, confirmed };
})();
