// The screen that the player and the preview share: the scene, the line, and what the player may do there.
import { all, byId, el, fill, input } from "./dom.js";
import { toast } from "./notices.js";
import { drawScene, hasPictures } from "./scene.js";
import { playSounds } from "./sound.js";
import { ReadingTaps } from "./taps.js";
import { passage, prose, textsOf, withoutEmphasis } from "./words.js";

/**
 * @typedef {object} Moves
 * @property {() => unknown} next
 * @property {(option: number) => unknown} choose
 * @property {(text: string) => unknown} answer
 * @property {() => unknown} again from the end
 */

/** Less than this of a line that is out of view is only its margin. */
const SLACK_PX = 6;

export class Stage {
  /** @type {Server.Moment | undefined} */
  step;
  #shown = "";
  #taps = new ReadingTaps();

  /** @param {Moves} moves */
  constructor(moves) {
    this.moves = moves;
    const stage = byId("stage");
    stage.addEventListener("click", (event) => this.#clicked(event), { capture: true });
    // Quick clicks would select words, and then no longer read on.
    stage.addEventListener(
      "mousedown",
      (event) => event.detail > 1 && !isWithin(event, "input, .banner, .failure") && event.preventDefault(),
    );
    document.addEventListener("sheetclosed", () => this.focus());
    for (const part of [byId("said"), byId("decision")]) {
      part.addEventListener("scroll", () => markOverflow(part));
      new ResizeObserver(() => markOverflow(part)).observe(part);
    }
  }

  /**
   * @param {Server.Moment[]} steps which end with the current one
   * @param {Server.Scene} scene
   */
  show(steps, scene) {
    const step = steps[steps.length - 1];
    this.step = step;
    const isPlain = !hasPictures(scene);
    byId("stage").classList.toggle("plain", isPlain);
    drawScene(byId("scene"), scene);
    playSounds(scene, step.index);

    // Drawing the same step again would wipe a half-typed answer, and have a screen reader repeat it.
    const look = JSON.stringify([steps, isPlain]);
    if (look === this.#shown) return;
    this.#shown = look;

    // A choice or the end leaves the line before it standing.
    const said = step.text ? step : steps.at(-2)?.at === "line" ? steps.at(-2) : undefined;
    const around = textsOf(steps);
    const before = steps.slice(0, said ? steps.indexOf(said) : -1);
    fill(byId("before"), isPlain && before.map((earlier) => passage(earlier, around)));
    this.#say(said, step, around);

    const hadFocus = byId("reading").contains(document.activeElement) || document.activeElement === document.body;
    fill(byId("decision"), this.#controlsFor(step, around));
    byId("decision").setAttribute("aria-label", step.at === "choice" ? `Choose one of ${step.options.length}` : LABELS[step.at]);
    byId("decision").classList.toggle("many", step.options.length > 4);
    byId("stage").dataset.at = step.at;
    for (const part of [byId("said"), byId("decision")]) {
      part.scrollTop = 0;
      markOverflow(part);
    }
    if (hadFocus || (step.at !== "line" && byId("controls").contains(document.activeElement))) this.focus();
  }

  /** Shows the rest of a line that is too long for the screen, and only then the next. */
  readOn() {
    const said = byId("said");
    if (hasMoreBelow(said)) {
      said.scrollTop += said.clientHeight * 0.8;
    } else if (this.step?.at === "line") {
      this.moves.next();
    }
  }

  /** At a choice the group takes the focus and no option does, so that a held key decides nothing. */
  focus() {
    const target = this.step?.at === "line" ? byId("next") : (all(byId("decision"), "input")[0] ?? byId("decision"));
    target.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    if (isWithin(event, "#decision button")) {
      // The second click of a double click was meant for the step before.
      if (this.#taps.continueWith(event) || event.detail > 1) {
        event.stopPropagation();
        event.preventDefault();
        toast("The story waits for you. Take your time, and then choose.");
      }
    } else if (isWithin(event, "#next") || (!isWithin(event, "button, form, nav, .banner, .failure") && getSelection()?.isCollapsed)) {
      if (this.step?.at === "line") {
        this.#taps.note(event);
      } else {
        this.#taps.continueWith(event);
      }
      this.readOn();
    }
  }

  /**
   * @param {Server.Moment | undefined} said
   * @param {Server.Moment} step
   * @param {string[]} around
   */
  #say(said, step, around) {
    byId("box").hidden = !said;
    for (const [id, text] of Object.entries({ speaker: said?.speaker ?? "", text: said?.text ?? "" })) {
      const words = text ? prose(text, around) : null;
      if (!words?.isEqualNode(byId(id).firstChild)) fill(byId(id), words);
    }
    byId("read").hidden = !step.read;
    byId("next").hidden = step.at !== "line";
  }

  /**
   * @param {Server.Moment} step
   * @param {string[]} around
   */
  #controlsFor(step, around) {
    if (step.at === "choice") {
      return step.options.map((text, i) =>
        el(
          "button.option",
          { click: () => this.moves.choose(i) },
          el("kbd", { "aria-hidden": "true" }, String(i + 1)),
          prose(text, around),
        ),
      );
    } else if (step.at === "question") {
      return this.#answerForm(step);
    }
    return step.at === "end" && [el("p.end", {}, "The End"), el("button.soft", { click: () => this.moves.again() }, "Begin again")];
  }

  /** @param {Server.Moment} question */
  #answerForm(question) {
    const box = input({
      "aria-label": withoutEmphasis(question.text) || "Your answer",
      maxlength: 1000,
      autocomplete: "off",
      dir: "auto",
      // One Enter too many must not answer. Only the button gives an empty answer.
      keydown: (event) => event.key === "Enter" && (event.repeat || !box.value.trim()) && event.preventDefault(),
    });
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      this.moves.answer(box.value);
    };
    return el("form", { submit }, box, el("button.strong", {}, "Answer"));
  }
}

const LABELS = { line: "Nothing to decide", question: "Answer", end: "The story has ended" };

/**
 * @param {Event} event
 * @param {string} selector
 */
const isWithin = (event, selector) => event.target instanceof Element && event.target.closest(selector) !== null;

/** @param {HTMLElement} part */
const hasMoreBelow = (part) => part.scrollHeight - part.scrollTop - part.clientHeight > SLACK_PX;

/** @param {HTMLElement} part */
function markOverflow(part) {
  part.classList.toggle("more", hasMoreBelow(part));
  if (part.id === "said") part.tabIndex = part.scrollHeight > part.clientHeight ? 0 : -1;
}
