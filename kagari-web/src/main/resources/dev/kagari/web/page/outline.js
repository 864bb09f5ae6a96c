// Every written step, by place. A click on one has the server look for a path to it.

import { count, el, fill } from "./dom.js";
import { complain } from "./notices.js";

const MOST_MATCHES = 200;

export class Outline {
  #version = null;
  #shownVersion = null;
  #sites = [];
  #current = [];
  #openPlaces = new Set();

  constructor(link, jump) {
    this.link = link;
    this.jump = jump;
    this.filter = el("input", { type: "search", placeholder: "Find a step", "aria-label": "Find a step", input: () => this.#draw() });
    this.list = el("div.places");
    this.element = el("aside", { id: "outline", "aria-label": "Outline" }, el("h2", {}, "Outline"), this.filter, this.list);
  }

  /** Marks the current step, and fetches the outline anew if the story has changed. */
  async follow(version, current) {
    this.#current = current;
    if (version !== this.#version) {
      this.#version = version;
      try {
        ({ version: this.#shownVersion, sites: this.#sites } = await this.link.send("outline"));
      } catch (error) {
        this.#version = null;
        return complain(error.message);
      }
      this.#draw();
    }
    if (this.#version === this.#shownVersion) this.#mark();
  }

  #draw() {
    const wanted = this.filter.value.trim().toLowerCase();
    const matches = [...this.#sites.keys()].filter((i) => {
      const { place, speaker = "", text } = this.#sites[i];
      return `${place} ${speaker} ${text}`.toLowerCase().includes(wanted);
    });
    const places = new Map();
    for (const i of wanted ? matches.slice(0, MOST_MATCHES) : matches) {
      const { place } = this.#sites[i];
      (places.get(place) ?? places.set(place, []).get(place)).push(i);
    }
    fill(
      this.list,
      [...places].map(([place, sites]) => this.#place(place, sites, Boolean(wanted))),
      wanted && el("p.detail", {}, count(matches.length, "step") + (matches.length > MOST_MATCHES ? `, the first ${MOST_MATCHES} shown` : "")),
    );
    this.#mark();
  }

  /** A place's steps are made only when it is opened, since a story may have tens of thousands. */
  #place(place, sites, isFiltered) {
    const summary = el("summary", {}, el("span", {}, place.replace(/^crate::/, "") || "(top)"), el("small", {}, String(sites.length)));
    const details = el("details", { "data-place": place }, summary);
    details.reveal = () => {
      if (details.children.length === 1) details.append(el("ol", {}, sites.map((i) => this.#step(i))));
      details.open = true;
    };
    details.addEventListener("toggle", () => {
      if (details.open) details.reveal();
      if (!isFiltered) details.open ? this.#openPlaces.add(place) : this.#openPlaces.delete(place);
    });
    if (isFiltered || this.#openPlaces.has(place)) details.reveal();
    return details;
  }

  #step(number) {
    const { kind, speaker, text } = this.#sites[number];
    const click = async (event) => {
      button.classList.add("searching");
      if (event.detail) button.blur();
      await this.jump({ number, text: this.#shownVersion });
      button.classList.remove("searching");
    };
    const button = el(`button.${kind}`, { click, "data-site": number, title: text }, speaker && el("b", {}, `${speaker} `), text);
    return el("li", {}, button);
  }

  #mark() {
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const [site] = this.#current;
    [...this.list.children].find((details) => details.dataset.place === this.#sites[site]?.place)?.reveal?.();
    const button = this.list.querySelector(`[data-site="${site}"]`);
    button?.setAttribute("aria-current", "step");
    // Only this list scrolls, not the page around it.
    const gap = button ? button.getBoundingClientRect().top - this.list.getBoundingClientRect().top : 0;
    if (gap < 0 || gap > this.list.clientHeight - 40) this.list.scrollTop += gap - this.list.clientHeight / 2;
  }
}
