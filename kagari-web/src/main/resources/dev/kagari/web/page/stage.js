// The screen that the player and the preview share: the scene, the line, and what the player may do there.

import { byId, el, fill } from "./dom.js";
import { drawScene, hasPictures } from "./scene.js";
import { playSounds } from "./sound.js";

export class Stage {
  #moves;
  #shown = "";

  /** @param moves next(), choose(index), answer(text), and again() for the end */
  constructor(moves) {
    this.#moves = moves;
    byId("next").addEventListener("click", () => moves.next());
    byId("stage").addEventListener("click", (event) => {
      const isOnAControl = event.composedPath().some((node) => node.matches?.("button, form, nav, .banner, .failure"));
      if (!isOnAControl && this.step?.at === "line" && getSelection().isCollapsed) moves.next();
    });
    document.addEventListener("sheetclosed", () => this.focus());
  }

  /** The steps end with the current one. */
  show(steps, scene) {
    const step = (this.step = steps.at(-1));
    const isPlain = !hasPictures(scene);
    byId("stage").classList.toggle("plain", isPlain);
    drawScene(byId("scene"), scene);
    playSounds(scene, step.index);
    // Drawing the same step again would wipe a half-typed answer, and have a screen reader repeat it.
    const look = JSON.stringify([steps, isPlain]);
    if (look === this.#shown) return;
    this.#shown = look;

    // A choice or the end leaves the line before it standing.
    const said = step.text ? step : steps.at(-2)?.at === "line" ? steps.at(-2) : null;
    const before = steps.slice(0, said ? steps.indexOf(said) : -1);
    fill(byId("before"), isPlain && before.map(passage));
    this.#say(said, step);
    const hadFocus = byId("reading").contains(document.activeElement) || document.activeElement === document.body;
    fill(byId("decision"), this.#controlsFor(step));
    byId("decision").setAttribute("aria-label", LABELS[step.at](step));
    byId("stage").dataset.at = step.at;
    if (hadFocus || (step.at !== "line" && byId("controls").contains(document.activeElement))) this.focus();
    if (isPlain) byId("reading").scrollTop = byId("reading").scrollHeight;
  }

  /** At a choice the group takes the focus and no option does, so that a held key decides nothing. */
  focus() {
    const target = this.step?.at === "line" ? byId("next") : (byId("decision").querySelector("input") ?? byId("decision"));
    target.focus({ preventScroll: true });
  }

  #say(said, step) {
    byId("box").hidden = !said;
    for (const [id, text] of [["speaker", said?.speaker ?? ""], ["text", said?.text ?? ""]]) {
      if (byId(id).textContent !== text) fill(byId(id), text && el("span", { dir: "auto" }, text));
    }
    byId("said").scrollTop = 0;
    byId("read").hidden = !step.read;
    byId("next").hidden = step.at !== "line";
  }

  #controlsFor(step) {
    if (step.at === "choice") {
      return step.options.map((text, i) =>
        el(
          "button.option",
          // The second click of a double click was meant for the line before.
          { click: (event) => event.detail < 2 && this.#moves.choose(i) },
          el("kbd", { "aria-hidden": "true" }, String(i + 1)),
          el("span", { dir: "auto" }, text),
        ),
      );
    } else if (step.at === "question") {
      const input = el("input", { "aria-label": step.text || "Your answer", maxlength: 1000, autocomplete: "off" });
      const submit = (event) => {
        event.preventDefault();
        this.#moves.answer(input.value);
      };
      const keydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
      return el("form", { submit, keydown }, input, el("button.strong", {}, "Answer"));
    } else if (step.at === "end") {
      return [el("p.end", {}, "The End"), el("button.soft", { click: () => this.#moves.again() }, "Begin again")];
    }
    return null;
  }
}

const LABELS = {
  line: () => "Nothing to decide",
  choice: (step) => `Choose one of ${step.options.length}`,
  question: () => "Answer",
  end: () => "The story has ended",
};

/** An earlier step as running text. */
export function passage(step) {
  return el(
    "span.passage",
    { dir: "auto" },
    step.speaker && el("b", {}, `${step.speaker} `),
    step.text,
    step.reply !== undefined && el("span.reply", {}, step.reply || "(nothing)"),
  );
}
