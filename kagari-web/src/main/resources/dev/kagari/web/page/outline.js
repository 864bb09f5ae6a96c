// Every written step, by place. A click on one has the server look for a path to it.
import { all, count, el, fill, input } from "./dom.js";
import { complain } from "./notices.js";
import { withoutEmphasis } from "./words.js";

/** @import { Link, Operands } from "./link.js" */

const MOST_MATCHES = 200;

export class Outline {
  #version = "";

  /** @type {Server.Outline} */
  #shown = { version: "", sites: [], entries: [] };

  /** @type {number[]} A line may be made of several written pieces. */
  #current = [];
  #clicked = -1;

  /** @type {Set<string>} */
  #openPlaces = new Set();

  /** @type {Map<string, () => void>} What opens each place in the list. */
  #openers = new Map();

  /**
   * @param {Link<Server.PreviewReplies>} link
   * @param {(site: Operands) => Promise<void>} jump
   */
  constructor(link, jump) {
    this.link = link;
    this.jump = jump;
    this.filter = input({ type: "search", placeholder: "Find a step", "aria-label": "Find a step", input: () => this.#draw() });
    this.list = el("div.places");
    this.element = el("aside", { id: "outline", "aria-label": "Outline" }, el("h2", {}, "Outline"), this.filter, this.list);
  }

  /**
   * Marks the current step, and fetches the outline anew if the story has changed.
   * @param {string} version
   * @param {number[]} current
   */
  async follow(version, current) {
    this.#current = current;
    if (version !== this.#version) {
      this.#version = version;
      try {
        this.#shown = await this.link.send("outline");
      } catch (error) {
        this.#version = "";
        return complain(error);
      }
      this.#draw();
    }
    if (this.#version === this.#shown.version) this.#mark();
  }

  #draw() {
    const { sites } = this.#shown;
    const entries = new Set(["", ...this.#shown.entries]);
    const wanted = this.filter.value.trim().toLowerCase();
    const matches = [...sites.keys()].filter((i) =>
      `${sites[i].place} ${sites[i].speaker ?? ""} ${sites[i].text}`.toLowerCase().includes(wanted),
    );
    /** @type {Map<string, number[]>} */
    const places = new Map();
    for (const i of wanted ? matches.slice(0, MOST_MATCHES) : matches) {
      if (!places.has(sites[i].place)) places.set(sites[i].place, []);
      places.get(sites[i].place)?.push(i);
    }
    this.#openers.clear();
    fill(
      this.list,
      [...places]
        .sort(([one], [other]) => Number(entries.has(other)) - Number(entries.has(one)))
        .map(([place, steps]) => this.#place(place, steps, Boolean(wanted))),
      wanted &&
        el("p.detail", {}, count(matches.length, "step") + (matches.length > MOST_MATCHES ? `, the first ${MOST_MATCHES} shown` : "")),
    );
    this.#mark();
  }

  /**
   * A place's steps are made only when it is opened, since a story may have tens of thousands.
   * @param {string} place
   * @param {number[]} sites
   * @param {boolean} isFiltered
   */
  #place(place, sites, isFiltered) {
    const summary = el("summary", {}, el("span", {}, place.replace(/^crate::/, "") || "(top)"), el("small", {}, String(sites.length)));
    const details = /** @type {HTMLDetailsElement} */ (el("details", {}, summary));
    const open = () => {
      if (details.children.length === 1)
        details.append(
          el(
            "ol",
            {},
            sites.map((i) => this.#step(i)),
          ),
        );
      details.open = true;
    };
    this.#openers.set(place, open);
    details.addEventListener("toggle", () => {
      if (details.open) open();
      if (!isFiltered) details.open ? this.#openPlaces.add(place) : this.#openPlaces.delete(place);
    });
    if (isFiltered || this.#openPlaces.has(place)) open();
    return details;
  }

  /** @param {number} number */
  #step(number) {
    const { kind, speaker, text } = this.#shown.sites[number];
    /** @param {MouseEvent} event */
    const click = async (event) => {
      this.#clicked = number;
      button.classList.add("searching");
      if (event.detail) button.blur();
      await this.jump({ number, text: this.#shown.version });
      button.classList.remove("searching");
    };
    const words = withoutEmphasis(text);
    const button = el(`button.${kind}`, { click, "data-site": number, title: words }, speaker && el("b", {}, `${speaker} `), words);
    return el("li", {}, button);
  }

  #mark() {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const site = this.#current.includes(this.#clicked) ? this.#clicked : this.#current[0];
    this.#openers.get(this.#shown.sites[site]?.place)?.();
    const [button] = all(this.list, `[data-site="${site}"]`);
    button?.setAttribute("aria-current", "step");
    // Only this list scrolls, not the page around it.
    const gap = button ? button.getBoundingClientRect().top - this.list.getBoundingClientRect().top : 0;
    if (gap < 0 || gap > this.list.clientHeight - 40) this.list.scrollTop += gap - this.list.clientHeight / 2;
  }
}
