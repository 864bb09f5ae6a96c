// Every step so far. A click on one returns to it.

import { el } from "./dom.js";
import { complain, openSheet } from "./notices.js";
import { passage } from "./stage.js";

export function openBacklog(link, rewind) {
  const list = el("ol");
  const more = el("button.soft", { hidden: true, click: () => prepend(list.start) }, "Show earlier steps");
  const sheet = openSheet("backlog", "Backlog", el("div.body", {}, more, list));
  sheet.querySelector("h2").after(el("p.detail", {}, "Pick a step to return to it."));

  function entry(step, isCurrent) {
    const click = () => {
      sheet.close();
      rewind(step.index);
    };
    const mark = step.at === "line" && el(step.read ? "span.mark.read" : "span.mark", {}, step.read ? "Read" : "Unread");
    const wordless = !step.text && step.reply === undefined && (step.at === "end" ? "The End" : step.options.join(" / "));
    return el("li", {}, el("button", { click, "aria-current": isCurrent && "step" }, passage(wordless ? { text: wordless } : step), mark));
  }

  async function prepend(before) {
    try {
      const { steps, length } = await link.send("backlog", { number: before });
      const entries = steps.map((step) => entry(step, step.index === length - 1));
      list.prepend(...entries);
      list.start = steps[0].index;
      more.hidden = list.start === 0;
      entries.at(-1).firstChild.focus();
    } catch (error) {
      complain(error.message);
    }
  }

  prepend(-1);
}
