// The Changes tab's button, which keeps an edition.

import { unsaved } from "./preview-drafts.js";
import { attempt, tell } from "./preview-editor.js";
import { act } from "./preview-server.js";
import { refresh } from "./preview.js";

const form = document.getElementById("editions");

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(async () => {
    if (unsaved().length) throw new Error("Save or revert your edits first.");
    tell((await act("edition", { name: form.elements.edition.value })).told);
    form.reset();
    refresh();
  });
};
