// The menu: sound, a new game, and the keys.
import { capitalised } from "./controls.js";
import { el } from "./dom.js";
import { openSheet } from "./notices.js";
import { isSoundOn, toggleSound } from "./sound.js";

const STORY_KEYS = [
  { label: "Next line", keys: ["Space", "Enter", "ArrowRight"] },
  { label: "Choose", keys: ["1–9", "ArrowUp", "ArrowDown"] },
];

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/**
 * @param {import("./controls.js").Action[]} actions
 * @param {() => unknown} beginAgain
 */
export function openMenu(actions, beginAgain) {
  const rows = [...STORY_KEYS, ...actions].flatMap(({ label, keys }) => [
    el("dt", {}, label),
    el(
      "dd",
      {},
      keys.map((key) => el("kbd", {}, ARROWS[key] ?? capitalised(key))),
    ),
  ]);
  const hasKeyboard = matchMedia("(hover: hover) and (width >= 34rem) and (height >= 34rem)").matches;
  const keys = el("details", { open: hasKeyboard }, el("summary", {}, "Keys"), el("dl.keys", {}, rows));
  const soundLabel = () => (isSoundOn() ? "Turn sound off" : "Turn sound on");
  const toggle = () => {
    toggleSound();
    sound.textContent = soundLabel();
  };
  const sound = el("button.soft", { click: toggle }, soundLabel());
  const click = () => {
    sheet.close();
    beginAgain();
  };
  const sheet = openSheet("question", "Menu", el("div.body", {}, el("div.row", {}, sound, el("button.soft", { click }, "New game")), keys));
}
