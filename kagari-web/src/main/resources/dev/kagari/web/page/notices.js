// The ways of telling the player something: in passing, until it is mended, and with a question.
import { all, byId, el, iconButton } from "./dom.js";

/** @import { Children } from "./dom.js" */
/** @typedef {Record<string, () => unknown>} Actions the work of some buttons, by their labels */

const TOAST_MS = 2500;
const NOTICE_MS = 10_000;

/** @param {string} text */
export function toast(text, ms = TOAST_MS) {
  const note = post(el("p.toast", {}, text));
  setTimeout(() => note.remove(), ms);
}

/** @param {string} text news that takes longer to read */
export const notice = (text) => toast(text, NOTICE_MS);

/**
 * Says why what the player has just tried has failed. It stays until something succeeds.
 * @param {unknown} failure an error, or its message
 */
export const complain = (failure) => postFailure("p.toast.failure", messageOf(failure));

/**
 * Tells of trouble in the background, which reading on does not mend.
 * @param {string} text
 */
export const warn = (text) => postFailure("p.toast.failure.lasting", text);

/** @param {unknown} failure */
export const messageOf = (failure) => (failure instanceof Error ? failure.message : String(failure));

export function withdrawComplaints() {
  for (const note of all(document, ".failure:not(.lasting)")) note.remove();
}

export function withdrawWarnings() {
  for (const note of all(document, ".failure")) note.remove();
}

/**
 * Shows the banner of this name with its buttons, or with no text removes it.
 * @param {string} name
 * @param {string | null | undefined} text
 * @param {Actions} actions
 */
export function banner(name, text, actions = {}) {
  const old = document.getElementById(`banner-${name}`);
  if (old?.firstChild?.textContent === text) return;
  old?.remove();
  if (text) byId("banners").append(el("div.banner", { id: `banner-${name}` }, el("p", {}, text), buttons(actions)));
}

/**
 * Opens a modal sheet, which leaves the page once it is closed.
 * @param {string} kind
 * @param {string} title
 * @param {Children} content
 * @param {Children} [tools] what stands beside the title
 */
export function openSheet(kind, title, content, tools) {
  const heading = el("h2", { tabindex: -1 }, title);
  const header = el(
    "header",
    {},
    heading,
    tools,
    iconButton("close", "Close", () => sheet.close()),
  );
  const notes = el("div.notes", { role: "status" });
  const sheet = /** @type {HTMLDialogElement} */ (el(`dialog.${kind}`, { "aria-label": title }, header, content, notes));
  sheet.addEventListener("close", () => {
    sheet.remove();
    // What has not been read or mended yet must not go with the sheet.
    for (const note of all(notes, ".lasting, .toast:not(.failure)")) post(note);
    document.dispatchEvent(new Event("sheetclosed"));
  });
  document.body.append(sheet);
  sheet.showModal();
  (all(sheet, "[autofocus]")[0] ?? heading).focus();
  return sheet;
}

/**
 * Resolves to the label of the button pressed, the first of which has the focus, or to null.
 * @template {string} Label
 * @param {string} title
 * @param {Children} content
 * @param {Label[]} labels
 * @returns {Promise<Label | null>}
 */
export function ask(title, content, labels) {
  return new Promise((resolve) => {
    const row = buttons(Object.fromEntries(labels.map((label) => [label, () => sheet.close(label)])));
    row[0].setAttribute("autofocus", "");
    const sheet = openSheet("question", title, [el("div.body", { tabindex: 0 }, content), el("footer", {}, row)]);
    sheet.addEventListener("close", () => resolve(labels.find((label) => label === sheet.returnValue) ?? null));
  });
}

/** @param {Actions} actions */
function buttons(actions) {
  return Object.entries(actions).map(([label, click], i) => el(i ? "button.soft" : "button.strong", { click }, label));
}

/**
 * @param {string} selector
 * @param {string} text
 */
function postFailure(selector, text) {
  const note = el(
    selector,
    { role: "alert" },
    text,
    iconButton("close", "Dismiss", () => note.remove()),
  );
  post(note);
}

/** @param {HTMLElement} note */
function post(note) {
  // Made anew, so that a second failure is seen and announced as one.
  all(document, ".toast")
    .find((old) => old.textContent === note.textContent)
    ?.remove();
  // Nothing outside a modal sheet can be seen clearly or clicked.
  (all(document, "dialog[open] .notes").at(-1) ?? byId("toasts")).append(note);
  return note;
}
