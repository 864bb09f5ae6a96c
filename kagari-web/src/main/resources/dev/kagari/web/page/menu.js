// The menu: sound, a new game, and the keys.

import { el } from "./dom.js";
import { openSheet } from "./notices.js";
import { isSoundOn, toggleSound } from "./sound.js";

const STORY_KEYS = [
  { label: "Next line", keys: ["Space", "Enter", "ArrowRight"] },
  { label: "Choose", keys: ["1–9", "ArrowUp", "ArrowDown"] },
];
const ARROWS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

export function openMenu(actions, beginAgain) {
  const keyCap = (key) => el("kbd", {}, ARROWS[key] ?? key.replace(/^.$/, (letter) => letter.toUpperCase()));
  const rows = [...STORY_KEYS, ...actions].flatMap(({ label, keys }) => [el("dt", {}, label), el("dd", {}, keys.map(keyCap))]);
  const soundLabel = (isOn) => (isOn ? "Turn sound off" : "Turn sound on");
  const sound = el("button.soft", { click: () => (sound.textContent = soundLabel(toggleSound())) }, soundLabel(isSoundOn()));
  const click = () => {
    sheet.close();
    beginAgain();
  };
  const sheet = openSheet(
    "question",
    "Menu",
    el("div.body", {}, el("dl.keys", {}, rows)),
    el("footer", {}, sound, el("button.soft", { click }, "New game")),
  );
}
