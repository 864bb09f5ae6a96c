// The save page and the load page.

import { el, fill, icon, iconButton } from "./dom.js";
import { ask, complain, openSheet, toast, withdrawComplaints } from "./notices.js";
import { fromBase64, toBase64 } from "./stores.js";

const SLOTS_ON_A_PAGE = 24;
const MOST_IMPORT_MIB = 10;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param purpose "save" or "load" */
export function openSaves(purpose, link, load) {
  new SavePage(purpose, link, load).refresh();
}

export async function offerLastGame(card, isUnderWay, link, load) {
  const decline = isUnderWay ? "Stay here" : "New game";
  const labels = card.problem ? ["Other saves", decline] : ["Continue", decline, "Other saves"];
  const answer = await ask("Welcome back", el("div.card.lone", {}, el("div.face", {}, face(card.slot, card))), labels);
  if (answer === "Continue") load(onCard(card.slot));
  if (answer === "Other saves") openSaves("load", link, load);
}

export async function saveIn(slot, link) {
  try {
    await link.send("save", { text: slot });
  } catch (error) {
    throw new Error(`The game was not saved. ${error.message}`);
  }
  withdrawComplaints();
}

/** Means the save that was shown under this name, wherever it has moved since. */
const onCard = (slot) => ({ number: 1, text: slot });

class SavePage {
  first = 0;

  constructor(purpose, link, load) {
    this.isSaving = purpose === "save";
    this.link = link;
    this.load = load;
    this.body = el("div.body", {}, el("p.detail", {}, "Looking for saves…"));
    this.sheet = openSheet("saves", this.isSaving ? "Save" : "Load", this.body);
    const picker = el("input", { type: "file", hidden: true, change: () => this.attempt(() => this.import(picker)) });
    const importButton = el("button.soft", { click: () => picker.click() }, icon("import"), "Import");
    this.sheet.querySelector("h2").after(importButton, picker);
  }

  refresh(focused) {
    return this.attempt(async () => {
      this.listing = await this.link.send("slots");
      this.draw(focused);
    });
  }

  async attempt(work) {
    try {
      await work();
    } catch (error) {
      if (!this.listing) fill(this.body);
      complain(error.message);
    }
  }

  draw(focused) {
    const { manualSlots, cards } = this.listing;
    const used = new Map(cards.map((card) => [card.slot, card]));
    const shown = Math.min(SLOTS_ON_A_PAGE, manualSlots - this.first);
    const manual = [...Array.from({ length: shown }, (_, i) => String(this.first + i)), "quick"];
    const named = (prefix) => [...used.keys()].filter((slot) => slot.startsWith(prefix));
    const grid = (slots) => el("div.cards", {}, slots.map((slot) => this.card(slot, used.get(slot))));
    const section = (title, slots) => slots.length > 0 && [el("h3", {}, title), grid(slots)];
    fill(
      this.body,
      ...(this.isSaving
        ? [grid(manual), this.pager()]
        : [
            section("Autosaves", named("auto-")),
            section("Your saves", [...used.keys()].filter((slot) => !slot.includes("-"))),
            section("Set aside, so as not to be lost", named("earlier-")),
            used.size === 0 && el("p.detail", {}, "There are no saves yet."),
          ]),
    );
    if (focused) (this.body.querySelector(`[data-slot="${focused}"] .face`) ?? this.sheet.querySelector("h2")).focus();
  }

  pager() {
    const turn = (label, first) => {
      const click = () => {
        this.first = first;
        this.draw(String(first));
      };
      return el("button.soft", { click, disabled: first < 0 || first >= this.listing.manualSlots }, label);
    };
    return (
      this.listing.manualSlots > SLOTS_ON_A_PAGE &&
      el("footer", {}, turn("Earlier slots", this.first - SLOTS_ON_A_PAGE), turn("Later slots", this.first + SLOTS_ON_A_PAGE))
    );
  }

  card(slot, card) {
    const name = nameOf(slot);
    const click = () => this.attempt(() => (this.isSaving ? this.save(slot, card) : this.leaveFor(slot)));
    const tools = card && [
      !card.problem && iconButton("export", `Export ${name}`, () => this.attempt(() => this.export(slot))),
      iconButton("delete", `Delete ${name}`, () => this.attempt(() => this.delete(slot))),
    ];
    return el(
      card ? "div.card" : "div.card.empty",
      { "data-slot": slot },
      el("button.face", { click }, face(slot, card)),
      el("div.tools", {}, tools),
    );
  }

  async save(slot, card) {
    const question = el("p", {}, "The save that is there now will be gone.");
    if (card && (await ask(`Replace ${nameOf(slot)}?`, question, ["Keep it", "Replace"])) !== "Replace") return;
    await saveIn(slot, this.link);
    await this.refresh(slot);
    toast(`Saved in ${nameOf(slot)}.`);
  }

  leaveFor(slot) {
    this.sheet.close();
    this.load(onCard(slot));
  }

  async delete(slot) {
    const question = el("p", {}, "It cannot be brought back, unless you have exported it.");
    if ((await ask(`Delete ${nameOf(slot)}?`, question, ["Keep it", "Delete"])) !== "Delete") return;
    this.listing = await this.link.send("delete", onCard(slot));
    this.draw(slot);
  }

  async export(slot) {
    const { base64 } = await this.link.send("export", onCard(slot));
    const href = URL.createObjectURL(new Blob([fromBase64(base64)], { type: "application/octet-stream" }));
    el("a", { href, download: `${document.title}-${slot}.save` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async import(picker) {
    const [file] = picker.files;
    picker.value = "";
    if (!file) return;
    if (file.size > MOST_IMPORT_MIB << 20) {
      throw new Error(`${file.name} is larger than the ${MOST_IMPORT_MIB} MiB that can be imported here.`);
    }
    const { slot, notes } = await this.link.send("import", { text: toBase64(new Uint8Array(await file.arrayBuffer())) });
    await this.refresh(slot);
    toast(`Imported into ${nameOf(slot)}.`);
    notes.forEach(complain);
  }
}

function face(slot, card) {
  const picture = card?.thumbnail
    ? el("img.thumbnail", { src: `data:image/png;base64,${card.thumbnail}`, alt: "", width: 320, height: 180 })
    : el("span.thumbnail", {}, card ? (card.problem ? "Unreadable" : "No picture") : "Empty");
  const time = card?.time && new Date(card.time);
  return [
    picture,
    el("b.label", {}, nameOf(slot)),
    card?.problem
      ? el("span.problem", {}, card.problem)
      : el("span.caption", { dir: "auto" }, card?.speaker && el("b", {}, `${card.speaker} `), card?.text),
    el("span.when", {}, time > 0 && el("time", { datetime: card.time }, TIME.format(time))),
  ];
}

function nameOf(slot) {
  const [kind, index] = slot.split("-");
  if (index === undefined) return slot === "quick" ? "Quick slot" : `Slot ${slot}`;
  return kind === "auto" ? (index === "0" ? "Autosave" : `Autosave, ${index} back`) : `Earlier save ${index}`;
}
