// Every step so far. A click on one returns to it.
import { moveFocus } from "./controls.js";
import { all, el } from "./dom.js";
import { complain, openSheet } from "./notices.js";
import { passage, textsOf } from "./words.js";

/** @import { Link } from "./link.js" */

/**
 * @param {Link<Server.PlayerReplies>} link
 * @param {(index: number) => unknown} rewind
 */
export function openBacklog(link, rewind) {
  let first = -1;
  const list = el("ol");
  const more = el("button.soft", { hidden: true, click: prepend }, "Show earlier steps");
  const sheet = openSheet("backlog", "Backlog", el("div.body", {}, more, list), el("p.detail", {}, "Pick a step to return to it."));
  sheet.addEventListener("keydown", (event) => {
    if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      moveFocus(all(sheet, ".body button:not([hidden])"), event.key);
    } else if (event.key.toLowerCase() === "b" && !event.repeat && !event.ctrlKey && !event.metaKey) {
      // Or the page would take it for a key to open the backlog again.
      event.stopPropagation();
      sheet.close();
    }
  });

  /**
   * @param {Server.Moment} step
   * @param {boolean} isCurrent
   * @param {string[]} around
   */
  function entry(step, isCurrent, around) {
    const click = () => {
      sheet.close();
      rewind(step.index);
    };
    // Only a save from elsewhere has lines that its player has not read.
    const mark = step.at === "line" && !step.read && el("span.mark", {}, "Unread");
    const wordless = !step.text && step.reply === undefined && (step.at === "end" ? "The End" : step.options.join(" / "));
    return el(
      "li",
      {},
      el("button", { click, "aria-current": isCurrent && "step" }, passage(wordless ? { text: wordless } : step, around), mark),
    );
  }

  async function prepend() {
    try {
      const { steps, length } = await link.send("backlog", { number: first });
      const entries = steps.map((step, i) => entry(step, step.index === length - 1, textsOf(steps.slice(Math.max(0, i - 7), i))));
      list.prepend(...entries);
      first = steps[0].index;
      more.hidden = first === 0;
      all(entries[entries.length - 1], "button")[0].focus();
    } catch (error) {
      complain(error);
    }
  }

  prepend();
}
