// The game as its author has it: beside an outline, the variables and the last few screens.
import { installControls, oneAtATime } from "./controls.js";
import { all, byId, count, el, fill } from "./dom.js";
import { recall, remember } from "./memory.js";
import { banner, complain, messageOf, toast, withdrawComplaints } from "./notices.js";
import { Outline } from "./outline.js";
import { drawScene } from "./scene.js";
import { toggleSound } from "./sound.js";
import { Stage } from "./stage.js";
import { withoutEmphasis } from "./words.js";

/** @import { Link, Operands } from "./link.js" */

/**
 * Sets the page up, and returns what to call on each connection.
 * @param {Link<Server.PreviewReplies>} link
 * @param {string} scope
 */
export function startPreview(link, scope) {
  /** @type {(command: "next" | "choose" | "answer" | "rewind" | "jump", operands?: Operands) => Promise<void>} */
  const move = oneAtATime(async (command, operands) => show(await link.send(command, operands), false));
  const rewind = (/** @type {number} */ number) => move("rewind", { number });
  const stage = new Stage({
    next: () => move("next"),
    choose: (number) => move("choose", { number }),
    answer: (text) => move("answer", { text }),
    again: () => rewind(0),
  });
  const outline = new Outline(link, async (site) => {
    await move("jump", site);
    // On a narrow screen the outline lies below the stage.
    byId("stage").scrollIntoView({ block: "nearest" });
  });
  const strip = el("ol", { id: "strip" });
  const variables = el("dl", { id: "variables" });
  const facts = el("div", { id: "facts" });

  /** @type {Server.PreviewView | null} */
  let shown = null;
  let bookmark = recall("localStorage", `place:${scope}`);

  document.body.prepend(outline.element);
  byId("stage").after(
    el("nav", { id: "steps", "aria-label": "The last steps" }, strip),
    el("aside", { id: "state", "aria-label": "State", tabindex: 0 }, el("h2", {}, "Variables"), variables, facts),
  );
  installControls(stage, [
    { icon: "restart", label: "First step", keys: ["Home"], run: () => rewind(0) },
    {
      icon: "back",
      label: "Back",
      keys: ["ArrowLeft", "Backspace"],
      repeats: true,
      run: () => stage.step?.index && rewind(stage.step.index - 1),
    },
    { icon: "sound", label: "Sound", keys: ["m"], run: () => toast(toggleSound() ? "Sound on." : "Sound off.") },
  ]);

  /**
   * @param {Server.PreviewView} view
   * @param {boolean} isAnEdit
   */
  function show(view, isAnEdit) {
    withdrawComplaints();
    stage.show(view.steps, view.scenes[view.scenes.length - 1]);
    banner("error", view.error);
    banner("divergence", view.divergence && `${view.divergence}\nUndo the edit, or go on from here.`);
    outline.follow(view.version, view.sites);
    const redrawn = drawStrip(view, isAnEdit);
    fill(variables, view.variables.map(variableRow));
    fill(facts, factsOf(view, isAnEdit ? { redrawn, renders: view.rendersRun - (shown?.rendersRun ?? 0) } : null));
    shown = view;
    keepPlace();
  }

  /** For a server that is started again. */
  async function keepPlace() {
    bookmark = await link.send("bookmark").then(
      ({ base64 }) => base64,
      () => bookmark,
    );
    remember("localStorage", `place:${scope}`, bookmark);
  }

  /** @param {Server.Variable} variable */
  function variableRow({ name, value }) {
    const before = shown?.variables.find((variable) => variable.name === name);
    return el(
      "div",
      {},
      el("dt", { title: name }, name.replace(/^crate::/, "")),
      el(before && before.value !== value ? "dd.changed" : "dd", {}, readable(value)),
    );
  }

  /**
   * Keeps each frame whose screen is as it was, and returns how many had to be drawn.
   * @param {Server.PreviewView} view
   * @param {boolean} isAnEdit
   */
  function drawStrip(view, isAnEdit) {
    const indexOf = (/** @type {HTMLElement} */ frame) => Number(frame.dataset.index);
    const frames = new Map(all(strip, "li").map((frame) => [indexOf(frame), frame]));
    let redrawn = 0;
    for (const [i, step] of view.steps.entries()) {
      const frame = frames.get(step.index) ?? newFrame(step.index);
      const hasChanged = drawScene(all(frame, ".picture")[0], view.scenes[i]);
      redrawn += hasChanged ? 1 : 0;
      frame.classList.toggle("redrawn", isAnEdit && hasChanged);
      all(frame, ".words")[0].textContent = withoutEmphasis(step.reply ?? (step.text || step.options.join(" / ") || "The End"));
      frames.delete(step.index);
      if (!frame.isConnected) strip.insertBefore(frame, all(strip, "li").find((other) => indexOf(other) > step.index) ?? null);
    }
    for (const frame of frames.values()) frame.remove();
    strip.scrollLeft = strip.scrollWidth;
    return redrawn;
  }

  /** @param {number} index */
  function newFrame(index) {
    /** @param {MouseEvent} event */
    const click = (event) => {
      if (event.detail) stage.focus();
      rewind(index);
    };
    return el("li", { "data-index": index }, el("button", { click }, el("span.picture"), el("b", {}, String(index + 1)), el("span.words")));
  }

  async function greet() {
    try {
      show(await link.send("hello", { text: bookmark }), false);
    } catch (error) {
      banner("error", messageOf(error));
    }
  }

  link.on("show", (view) => show(view, true));
  link.on("retry", greet);
  link.on("warn", complain);
  return greet;
}

/**
 * Drops a variant's modules, and lets a list break between its items.
 * @param {string} json
 */
function readable(json) {
  return json.replace(/^"crate::(?:\w+::)*(\w+::\w+)"$/, "$1").replaceAll('","', '", "');
}

/**
 * @param {Server.PreviewView} view
 * @param {{redrawn: number, renders: number} | null} edit
 */
function factsOf(view, edit) {
  /** @type {(title: string, lines: string[]) => HTMLElement[]} */
  const section = (title, lines) =>
    lines.length
      ? [
          el("h2", {}, title),
          el(
            "ul",
            {},
            lines.map((line) => el("li", {}, line)),
          ),
        ]
      : [];
  // ink has no renders to count.
  const renders = edit && view.rendersRun ? `${count(edit.renders, "render")} run, ` : "";
  const work = edit && !view.error ? [`${renders}${count(edit.redrawn, "screen")} redrawn`] : [];
  return [
    ...section("Path", [`Step ${(view.steps[view.steps.length - 1].index + 1).toLocaleString("en")}`, `Seed ${view.seed}`]),
    ...section("Last edit", [...work, ...view.notes]),
    ...section("Missing files", view.missingFiles),
  ];
}
