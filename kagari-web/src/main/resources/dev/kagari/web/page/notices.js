// The three ways of telling the player something: in passing, until it is mended, and with a question.

import { byId, el, iconButton } from "./dom.js";

const TOAST_MS = 2500;

export function toast(text) {
  const note = el("p.toast", {}, text);
  holderOfNotes().append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** A failure stays until the player dismisses it. */
export function complain(text) {
  const holder = holderOfNotes();
  // Made anew, so that a second failure is seen and announced as one.
  [...holder.children].find((note) => note.textContent === text)?.remove();
  const note = el("p.toast.failure", { role: "alert" }, text, iconButton("close", "Dismiss", () => note.remove()));
  holder.append(note);
}

export function withdrawComplaints() {
  document.querySelectorAll(".toast.failure").forEach((note) => note.remove());
}

/** Shows the banner of this name with its buttons, or with no text removes it. */
export function banner(name, text, actions) {
  const old = byId(`banner-${name}`);
  if (old?.firstChild.textContent === text) return;
  old?.remove();
  if (text) {
    byId("banners").append(el("div.banner", { id: `banner-${name}` }, el("p", {}, text), buttons(actions || {})));
  }
}

/** Opens a modal sheet, which leaves the page once it is closed. */
export function openSheet(kind, title, ...content) {
  const heading = el("h2", { tabindex: -1 }, title);
  const sheet = el(
    `dialog.${kind}`,
    { "aria-label": title },
    el("header", {}, heading, iconButton("close", "Close", () => sheet.close())),
    ...content,
    el("div.notes", { role: "status" }),
  );
  sheet.addEventListener("close", () => {
    sheet.remove();
    document.dispatchEvent(new Event("sheetclosed"));
  });
  document.body.append(sheet);
  sheet.showModal();
  (sheet.querySelector("[autofocus]") ?? heading).focus();
  return sheet;
}

/** Resolves to the label of the button pressed, the first of which has the focus, or to null. */
export function ask(title, content, labels) {
  return new Promise((resolve) => {
    const row = buttons(Object.fromEntries(labels.map((label) => [label, () => sheet.close(label)])));
    row[0].setAttribute("autofocus", "");
    const sheet = openSheet("question", title, el("div.body", {}, content), el("footer", {}, row));
    sheet.addEventListener("close", () => resolve(sheet.returnValue || null));
  });
}

function buttons(actions) {
  return Object.entries(actions).map(([label, click], i) => el(i ? "button.soft" : "button.strong", { click }, label));
}

/** Nothing outside a modal sheet can be seen clearly or clicked. */
function holderOfNotes() {
  return [...document.querySelectorAll("dialog[open] .notes")].at(-1) ?? byId("toasts");
}
