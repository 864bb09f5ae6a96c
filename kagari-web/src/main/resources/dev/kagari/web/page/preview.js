// The game as its author has it: beside an outline, the variables and the last few screens.

import { installControls, oneAtATime } from "./controls.js";
import { byId, count, el, fill } from "./dom.js";
import { banner, complain, toast, withdrawComplaints } from "./notices.js";
import { Outline } from "./outline.js";
import { drawScene } from "./scene.js";
import { toggleSound } from "./sound.js";
import { Stage } from "./stage.js";

/** Sets the page up, and returns what to call on each connection. */
export function startPreview(link) {
  const guarded = oneAtATime(complain);
  const move = (command, operands) =>
    guarded(async (value) => {
      withdrawComplaints();
      show(await link.send(command, operands?.(value)), false);
    });
  const rewind = move("rewind", (number) => ({ number }));
  const moves = {
    next: move("next"),
    choose: move("choose", (number) => ({ number })),
    answer: move("answer", (text) => ({ text })),
    again: () => rewind(0),
  };
  const stage = new Stage(moves);
  const outline = new Outline(link, move("jump", (site) => site));
  const strip = el("ol", { id: "strip", "aria-label": "The last steps" });
  const variables = el("dl", { id: "variables" });
  const facts = el("div", { id: "facts" });
  let shown = null;

  document.body.prepend(outline.element);
  byId("stage").after(strip, el("aside", { id: "state", "aria-label": "State" }, el("h2", {}, "Variables"), variables, facts));
  installControls(stage, moves, [
    { icon: "restart", label: "First step", keys: ["Home"], run: moves.again },
    { icon: "back", label: "Back", keys: ["ArrowLeft", "Backspace"], repeats: true, run: () => stage.step?.index && rewind(stage.step.index - 1) },
    { icon: "sound", label: "Sound", keys: ["m"], run: () => toast(toggleSound() ? "Sound on." : "Sound off.") },
  ]);

  function show(view, isAnEdit) {
    stage.show(view.steps, view.scenes.at(-1));
    banner("error", view.error);
    banner("divergence", view.divergence && `${view.divergence} Undo the edit, or go on from here.`);
    outline.follow(view.version, view.sites);
    const redrawn = drawStrip(view, isAnEdit);
    fill(variables, view.variables.flatMap(variableRow));
    fill(facts, factsOf(view, isAnEdit && { redrawn, renders: view.rendersRun - (shown?.rendersRun ?? 0) }));
    shown = view;
  }

  function variableRow({ name, value }) {
    const before = shown?.variables.find((variable) => variable.name === name);
    return [
      el("dt", { title: name }, name.replace(/^crate::/, "")),
      el(before && before.value !== value ? "dd.changed" : "dd", {}, readable(value)),
    ];
  }

  /** Keeps each frame whose screen is as it was, and returns how many had to be drawn. */
  function drawStrip(view, isAnEdit) {
    const frames = new Map([...strip.children].map((frame) => [frame.value, frame]));
    let redrawn = 0;
    view.steps.forEach((step, i) => {
      const frame = frames.get(step.index) ?? newFrame(step.index);
      const hasChanged = drawScene(frame.querySelector(".picture"), view.scenes[i]);
      redrawn += hasChanged ? 1 : 0;
      frame.classList.toggle("redrawn", isAnEdit && hasChanged);
      frame.querySelector(".words").textContent = step.reply ?? (step.text || step.options.join(" / ") || "The End");
      frames.delete(step.index);
      if (!frame.isConnected) strip.insertBefore(frame, [...strip.children].find((other) => other.value > step.index) ?? null);
    });
    frames.forEach((frame) => frame.remove());
    strip.scrollLeft = strip.scrollWidth;
    return redrawn;
  }

  function newFrame(index) {
    const click = (event) => {
      if (event.detail) stage.focus();
      rewind(index);
    };
    return el("li", { value: index }, el("button", { click }, el("span.picture"), el("b", {}, String(index + 1)), el("span.words")));
  }

  async function greet() {
    try {
      show(await link.send("hello"), false);
    } catch (error) {
      banner("error", error.message);
    }
  }

  link.on("show", (view) => show(view, true));
  link.on("retry", greet);
  link.on("warn", complain);
  return greet;
}

/** Drops a variant's modules, and lets a list break between its items. */
function readable(json) {
  return json.replace(/^"crate::(?:\w+::)*(\w+::\w+)"$/, "$1").replaceAll('","', '", "');
}

function factsOf(view, edit) {
  const section = (title, lines) => (lines.length ? [el("h2", {}, title), el("ul", {}, lines.map((line) => el("li", {}, line)))] : []);
  // ink has no renders to count.
  const renders = edit && view.rendersRun ? `${count(edit.renders, "render")} run, ` : "";
  const work = edit && !view.error ? [`${renders}${count(edit.redrawn, "screen")} redrawn`] : [];
  return [
    ...section("Path", [`Step ${(view.steps.at(-1).index + 1).toLocaleString("en")}`, `Seed ${view.seed}`]),
    ...section("Last edit", [...work, ...view.notes]),
    ...section("Missing files", view.missingFiles),
  ];
}
