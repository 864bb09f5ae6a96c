// Building elements. Text only ever becomes text nodes, and the page's policy forbids parsing it as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Child | Child[]} Children */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @param {string} id of an element that the page always has */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/**
 * Makes an element from "tag.class.class", its attributes or listeners, and its children. Falsy ones are left out.
 * @param {string} selector
 * @param {Attributes} attributes
 * @param {...Children} children
 */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

/** @param {Attributes} attributes */
export const input = (attributes) => /** @type {HTMLInputElement} */ (el("input", attributes));

/**
 * @param {Element} element
 * @param {...Children} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => child || []));
}

const ICONS = {
  back: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  skip: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  backlog: "M4 6h16M4 12h16M4 18h10",
  save: "M7 4h10v16l-5-4-5 4z",
  load: "M3 19V6h6l2 2h10v11z",
  quickSave: "M13 3 5 14h6l-1 7 8-11h-6z",
  quickLoad: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13M12 8v4l3 2",
  menu: "M5 12h.5M12 12h.5M19 12h.5",
  close: "M6 6l12 12M18 6 6 18",
  export: "M12 4v11M7 11l5 5 5-5M5 20h14",
  import: "M12 16V5M7 9l5-5 5 5M5 20h14",
  delete: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  restart: "M6 5v14M19 5l-9 7 9 7z",
  sound: "M4 9v6h4l5 4V5L8 9zM17 8a6 6 0 0 1 0 8",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const SVG = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return picture;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} click
 */
export function iconButton(name, label, click) {
  return el("button.icon", { "aria-label": label, title: label, click }, icon(name));
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
