// Remembers which character is this player's, and leads back to it from every page.
"use strict";

// A game's words only ever become text nodes.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const Mine = (() => {
  const key = `saddlestitch-my-character/${SITE.game}`;
  const tab = document.querySelector('nav a[href="characters.html"]');
  const usual = tab?.textContent;
  const door = element("a", { className: "return" });

  // Nobody, if the site has been built again without them.
  function get() {
    try {
      BeforeIds.moveMine(key);
      const id = localStorage.getItem(key);
      return SITE.party.find((member) => member.id === id);
    } catch {
      return undefined; // This browser allows no storage. The sheet says so.
    }
  }

  function set(member) {
    if (member) localStorage.setItem(key, member.id);
    else localStorage.removeItem(key);
    show();
  }

  function show() {
    const mine = get();
    tab?.setAttribute("href", mine?.file ?? "characters.html");
    tab?.replaceChildren(mine ? SITE.labels.mine : usual);
    door.remove();
    if (!mine || !document.querySelector(".home, .member")) return;
    Object.assign(door, { href: mine.file, textContent: SITE.labels.return.replace("{name}", () => mine.title) });
    document.querySelector("main")?.prepend(door);
  }

  // The number may be someone else's by now, so a player goes to their own character.
  if (document.querySelector(".moved")) location.replace(get()?.file ?? "characters.html");

  show();
  addEventListener("pageshow", show); // Going back may bring a page as it was left.
  addEventListener("storage", show);
  return { get, set };
})();
