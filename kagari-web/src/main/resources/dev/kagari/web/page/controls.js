// The bar of buttons, and the keys for them and for the story.
import { all, byId, el, fill, icon } from "./dom.js";
import { complain, withdrawComplaints } from "./notices.js";

/** @import { IconName } from "./dom.js" */
/** @import { Stage } from "./stage.js" */
/** @typedef {{label: string, keys: string[], run: () => unknown, icon?: IconName, repeats?: boolean}} Action */

/**
 * @param {Stage} stage
 * @param {Action[]} actions those with an icon get a button
 */
export function installControls(stage, actions) {
  fill(
    byId("controls"),
    actions.map((action) => buttonFor(action, stage)),
  );
  addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("input, summary")) {
      if (event.key === "Escape") byId("decision").querySelector("input") === target ? byId("decision").focus() : stage.focus();
      return;
    }
    const run = storyKey(event, stage) ?? actionKey(event, actions);
    if (run) {
      event.preventDefault();
      run();
    }
  });
}

/** @param {string} key */
export const capitalised = (key) => (key.length === 1 ? key.toUpperCase() : key);

/**
 * @param {Action} action
 * @param {Stage} stage
 */
function buttonFor({ label, keys, run, icon: name }, stage) {
  /** @param {MouseEvent} event */
  const click = (event) => {
    // After a click, Space must go on with the story and not press this again.
    if (event.detail) stage.focus();
    run();
  };
  const shortcut = capitalised(keys[0]);
  return name && el("button", { click, "aria-keyshortcuts": shortcut, title: `${label} (${shortcut})` }, icon(name), el("span", {}, label));
}

/**
 * @param {KeyboardEvent} event
 * @param {Action[]} actions
 */
function actionKey(event, actions) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return actions.find((action) => action.keys.includes(key) && (action.repeats || !event.repeat))?.run;
}

/**
 * @param {KeyboardEvent} event
 * @param {Stage} stage
 */
function storyKey({ key, repeat, target }, stage) {
  const { step } = stage;
  const pressesAButton = /** @type {HTMLElement} */ (target).matches("button:not(#next)") && [" ", "Enter"].includes(key);
  if ([" ", "Enter", "ArrowRight"].includes(key) && !pressesAButton) {
    return () => stage.readOn();
  } else if (!step || step.at === "line") {
    return null;
  } else if (/^[1-9]$/.test(key) && Number(key) <= step.options.length && !repeat) {
    return () => stage.moves.choose(Number(key) - 1);
  }
  return key === "ArrowDown" || key === "ArrowUp" ? () => moveFocus(all(byId("decision"), "button, input"), key) : null;
}

/**
 * @param {HTMLElement[]} controls
 * @param {"ArrowDown" | "ArrowUp"} key
 */
export function moveFocus(controls, key) {
  const direction = key === "ArrowDown" ? 1 : -1;
  const now = controls.findIndex((control) => control.matches(":focus"));
  controls.at(now < 0 ? Math.min(direction, 0) : (now + direction) % controls.length)?.focus();
}

/**
 * Wraps work so that it is dropped while other such work is under way: a click is meant for the step on the screen.
 * @template {unknown[]} Values
 * @param {(...values: Values) => Promise<unknown>} work
 * @returns {(...values: Values) => Promise<void>}
 */
export function oneAtATime(work) {
  return async (...values) => {
    const { dataset } = byId("stage");
    if ("busy" in dataset) return;
    dataset.busy = "";
    try {
      withdrawComplaints();
      await work(...values);
    } catch (error) {
      complain(error);
    } finally {
      delete dataset.busy;
    }
  };
}
