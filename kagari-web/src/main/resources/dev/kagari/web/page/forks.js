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
  const refresh = () => link.send("slots").then(draw, complain);

  /** @param {Server.Listing} listing */
  function draw({ cards, forks }) {
    const pairs = forks.map(({ inSlot, setAside }) => {
      const sides = cards.filter((card) => card.slot === inSlot || card.slot === setAside);
      const side = (/** @type {Server.SaveCard} */ card) =>
        el(
          "div.card",
          { "data-slot": card.slot },
          el("button.face", { click: () => pick(card.slot, inSlot) }, face({ ...card, label: "Go on with this one", origin: undefined })),
        );
      return [el("h3", {}, sides[0]?.label), el("div.cards", {}, sides.map(side))];
    });
    fill(
      body,
      el("p.detail", {}, forks.length ? "The one that you do not pick stays among the earlier saves." : "There is nothing left to pick."),
      pairs.flat(),
    );
  }

  /**
   * @param {string} side
   * @param {string} slot where it will then be
   */
  async function pick(side, slot) {
    try {
      const listing = await link.send("pick", onCard(side));
      draw(listing);
      if (listing.forks.length) return;
      sheet.close();
      // Playing on from the other side would only fork the autosave again.
      slot.startsWith("auto-") ? load(onCard(slot)) : toast("That save now has the slot.");
    } catch (error) {
      complain(error);
      refresh();
    }
  }

  refresh();
}
