// What the player is told about a load, and offered when the save no longer fits.

import { count, el } from "./dom.js";
import { ask, banner, complain, toast } from "./notices.js";

export class Loading {
  /** @param play sends a command, shows the step that it leads to, and resolves to the arrival */
  constructor(play) {
    this.play = play;
  }

  async load(save) {
    const arrival = await this.play("load", save);
    if (!arrival.canRecover) return this.report(arrival);
    const ways = { Recover: "recover", ...(arrival.canCarry && { "Carry on": "carry" }) };
    const way = await ask("This save no longer fits", explanation(arrival), [...Object.keys(ways), "Not now"]);
    if (ways[way]) this.report(await this.play(ways[way], save));
  }

  /** Tells how a load or a recovery went, if this was one. */
  report(arrival) {
    if (!arrival) return;
    if (arrival.kind === "refused") return complain(arrival.why);
    this.forget();
    if (arrival.kind === "waiting") {
      const rest = arrival.remaining > 0 ? count(arrival.remaining, "saved choice") : "last steps";
      banner("recovery", `Here the story differs from your save. Decide, and your ${rest} will follow as far as they fit.`);
    } else if (arrival.kind === "exact" && !arrival.changed.length) {
      toast("Loaded.");
    } else {
      const changes = arrival.changed.length ? [`The update has changed ${arrival.changed.join(", ")}.`] : [];
      const list = el("ul", {}, [...arrival.inferences, ...changes].map((note) => el("li", {}, note)));
      ask("Loaded, with differences", [el("p", {}, "The story has changed since this save."), list], ["Go on"]);
    }
  }

  forget() {
    banner("recovery", null);
  }
}

function explanation({ why, canCarry }) {
  const way = (name, text) => [el("dt", {}, name), el("dd", {}, text)];
  return [
    el("p", {}, "An update has changed the part of the story that you played, or the save is from another game. The save itself is untouched."),
    el("p.detail", {}, why),
    el(
      "dl",
      {},
      way("Recover", "Replay as far as it fits, decide what is new, and then go on with your old choices."),
      canCarry && way("Carry on", "Continue from where you were. You may miss what is new, and the story may not quite add up."),
    ),
  ];
}
