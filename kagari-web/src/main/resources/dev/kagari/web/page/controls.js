// The bar of buttons, and the keys for them and for the story.

import { byId, el, fill, icon } from "./dom.js";

/**
 * @param actions each with a label, keys and run, and an icon if it has a button
 * @param moves as the stage has them
 */
export function installControls(stage, moves, actions) {
  fill(byId("controls"), actions.filter((action) => action.icon).map((action) => buttonFor(action, stage)));
  addEventListener("keydown", (event) => {
    const isTaken = document.querySelector("dialog[open]") || event.target.matches("input, summary");
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    const run = storyKey(event, stage.step, moves) ?? actionKey(event, actions);
    if (run) {
      event.preventDefault();
      run();
    }
  });
}

function buttonFor({ label, keys, run, icon: name }, stage) {
  const click = (event) => {
    // After a click, Space must go on with the story and not press this again.
    if (event.detail) stage.focus();
    run();
  };
  const shortcut = keys[0].replace(/^.$/, (letter) => letter.toUpperCase());
  return el("button", { click, "aria-keyshortcuts": shortcut, title: `${label} (${shortcut})` }, icon(name), el("span", {}, label));
}

function actionKey(event, actions) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return actions.find((action) => action.keys.includes(key) && (action.repeats || !event.repeat))?.run;
}

function storyKey(event, step, moves) {
  const pressesAButton = event.target.matches("button:not(#next)") && [" ", "Enter"].includes(event.key);
  if (step?.at === "line" && [" ", "Enter", "ArrowRight"].includes(event.key) && !pressesAButton) {
    return moves.next;
  } else if (step?.at !== "choice") {
    return null;
  } else if (/^[1-9]$/.test(event.key) && event.key <= step.options.length && !event.repeat) {
    return () => moves.choose(event.key - 1);
  }
  const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  return direction && (() => focusOption(direction));
}

function focusOption(direction) {
  const options = [...byId("decision").children];
  const now = options.indexOf(document.activeElement);
  options.at(now < 0 ? Math.min(direction, 0) : (now + direction) % options.length).focus();
}

/** Wraps work so that it is dropped while other such work is under way: a click is meant for the step on the screen. */
export function oneAtATime(onFailure) {
  let isBusy = false;
  return (work) =>
    async (...values) => {
      if (isBusy) return;
      isBusy = true;
      byId("stage").dataset.busy = "";
      try {
        return await work(...values);
      } catch (error) {
        onFailure(error.message);
      } finally {
        isBusy = false;
        delete byId("stage").dataset.busy;
      }
    };
}
