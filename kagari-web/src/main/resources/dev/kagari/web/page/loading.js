// What the player is told about a load, and offered when the save no longer fits.
import { count, el } from "./dom.js";
import { ask, banner, complain, toast } from "./notices.js";

/** @import { Operands } from "./link.js" */

const REPLAY_MEANS = "Replay as far as the save fits, decide what is new, and then go on with your old choices.";

export class Loading {
  /** @param {(command: "load" | "recover" | "carry", save: Operands) => Promise<Server.LoadOutcome | undefined>} play shows the step that a command leads to */
  constructor(play) {
    this.play = play;
  }

  /** @param {Operands} save */
  async load(save) {
    const arrival = await this.play("load", save);
    if (arrival && "why" in arrival && (arrival.canRecover || arrival.canCarry)) {
      await this.#offerWays(arrival, save);
    } else if (arrival && "skipped" in arrival && arrival.skipped) {
      this.forget();
      const content = [
        el("p", {}, arrival.skipped),
        ways({ "Play on": "Go on from where you saved. You may have missed what is new.", Recover: REPLAY_MEANS }),
      ];
      if ((await ask("Loaded, with differences", content, ["Play on", "Recover"])) === "Recover")
        this.report(await this.play("recover", save));
    } else {
      this.report(arrival);
    }
  }

  /**
   * Tells how a load or a recovery went, if this was one.
   * @param {Server.LoadOutcome | undefined} arrival
   */
  report(arrival) {
    if (!arrival) return;
    if ("why" in arrival) return complain(arrival.why);
    this.forget();
    if ("remaining" in arrival) {
      const rest = arrival.remaining > 0 ? count(arrival.remaining, "saved choice") : "last steps";
      banner("recovery", `Here the story differs from your save. Decide, and your ${rest} will follow as far as they fit.`);
    } else if (arrival.difference) {
      ask("Loaded, with differences", el("p", {}, arrival.difference), ["Go on"]);
    } else {
      toast("Loaded.");
    }
  }

  forget() {
    banner("recovery", null);
  }

  /**
   * @param {Server.Refused} refusal
   * @param {Operands} save
   */
  async #offerWays({ why, canRecover, canCarry }, save) {
    const offered = {
      ...(canRecover && { Recover: REPLAY_MEANS }),
      ...(canCarry && { "Carry on": "Continue from where you were. You may miss what is new, and the story may not quite add up." }),
    };
    const content = [el("p", {}, `${why} The save itself is untouched.`), ways(offered)];
    const way = await ask("This save no longer fits", content, [...Object.keys(offered), "Not now"]);
    if (way && way in offered) this.report(await this.play(way === "Recover" ? "recover" : "carry", save));
  }
}

/** @param {Record<string, string>} meanings by the buttons' labels */
function ways(meanings) {
  return el(
    "dl.ways",
    {},
    Object.entries(meanings).flatMap(([label, meaning]) => [el("dt", {}, label), el("dd", {}, meaning)]),
  );
}
