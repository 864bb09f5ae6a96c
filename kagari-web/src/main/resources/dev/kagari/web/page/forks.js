// The page on which the player picks between two saves that were meant for one slot.
import { face, onCard } from "./cards.js";
import { el, fill } from "./dom.js";
import { complain, openSheet, toast } from "./notices.js";

/** @import { Link, Operands } from "./link.js" */

/**
 * @param {Link<Server.PlayerReplies>} link
 * @param {(save: Operands) => unknown} load
 */
export function openForks(link, load) {
  const body = el("div.body");
  const sheet = openSheet("forks", "Pick a save", body);
  const refresh = () => link.send("forks").then(draw, complain);

  /** @param {Server.Forks} shown */
  function draw({ forks }) {
    const pairs = forks.map(({ inSlot, setAside }, index) => {
      const side = (/** @type {Server.SaveCard} */ card) =>
        el(
          "div.card",
          {},
          el(
            "button.face",
            { click: () => pick({ number: index, text: card.slot }, inSlot.slot) },
            face({ ...card, label: "Go on with this one", origin: undefined }),
          ),
        );
      return [el("h3", {}, inSlot.label), el("div.cards", {}, side(inSlot), side(setAside))];
    });
    fill(
      body,
      el("p.detail", {}, forks.length ? "The one that you do not pick stays among the earlier saves." : "There is nothing left to pick."),
      pairs.flat(),
    );
  }

  /**
   * @param {Operands} side
   * @param {string} slot where it will then be
   */
  async function pick(side, slot) {
    // A second click would otherwise pick in whichever fork is listed there next.
    body.inert = true;
    try {
      const left = await link.send("pick", side);
      draw(left);
      if (!left.forks.length) sheet.close();
      // Playing on from the other side would only fork the autosave again.
      slot.startsWith("auto-") ? load(onCard(slot)) : toast("That save now has the slot.");
    } catch (error) {
      complain(error);
      await refresh();
    } finally {
      body.inert = false;
    }
  }

  refresh();
}
