// Small notes in the browser's storage. Where that is blocked or full, the page does without them.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {Area} area
 * @param {string} name
 */
export function recall(area, name) {
  try {
    return window[area].getItem(`kagari:${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Area} area
 * @param {string} name
 * @param {string} text empty to forget
 */
export function remember(area, name, text) {
  try {
    window[area].removeItem(`kagari:${name}`);
    if (text) window[area].setItem(`kagari:${name}`, text);
  } catch {
    // The note then lasts no longer than the page.
  }
}
