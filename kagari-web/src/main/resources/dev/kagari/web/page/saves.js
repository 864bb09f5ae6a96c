// The save page and the load page.
import { emptyFace, face, onCard } from "./cards.js";
import { all, el, fill, icon, iconButton, input } from "./dom.js";
import { openForks } from "./forks.js";
import { ask, complain, messageOf, openSheet, toast, withdrawComplaints, withdrawWarnings } from "./notices.js";
import { fromBase64, toBase64 } from "./stores.js";

/** @import { Link, Operands } from "./link.js" */

const SLOTS_ON_A_PAGE = 24;
const MOST_IMPORT_MIB = 10;
const NAMED = "named:";

/**
 * @param {"save" | "load"} purpose
 * @param {Link<Server.PlayerReplies>} link
 * @param {(save: Operands) => unknown} load
 */
export function openSaves(purpose, link, load) {
  new SavePage(purpose, link, load).refresh().catch(complain);
}

/**
 * @param {string} slot
 * @param {Link<Server.PlayerReplies>} link
 */
export async function saveIn(slot, link) {
  try {
    await link.send("save", { text: slot });
  } catch (error) {
    throw new Error(`The game was not saved. ${messageOf(error)}`);
  }
  withdrawWarnings();
}

class SavePage {
  first = 0;

  /** @type {Server.Listing} */
  listing = { manualSlots: 0, cards: [], forked: false };

  /**
   * @param {"save" | "load"} purpose
   * @param {Link<Server.PlayerReplies>} link
   * @param {(save: Operands) => unknown} load
   */
  constructor(purpose, link, load) {
    this.isSaving = purpose === "save";
    this.link = link;
    this.load = load;
    this.body = el("div.body");
    const picker = input({ type: "file", hidden: true, change: () => this.attempt(() => this.import(picker)) });
    const importButton = el("button.soft", { click: () => picker.click() }, icon("import"), "Import");
    this.sheet = openSheet("saves", this.isSaving ? "Save" : "Load", this.body, [importButton, picker]);
  }

  /** @param {string} [focused] a slot */
  async refresh(focused) {
    this.listing = await this.link.send("slots");
    this.draw(focused);
  }

  /** @param {() => unknown} work */
  async attempt(work) {
    try {
      withdrawComplaints();
      await work();
    } catch (error) {
      // The cards may be out of date, and that may be the very cause.
      await this.refresh("").catch(() => {});
      complain(error);
    }
  }

  /** @param {string} [focused] a slot. Where it has no card, the title takes the focus */
  draw(focused) {
    fill(this.body, ...(this.isSaving ? this.saveSections() : this.loadSections()));
    if (focused === undefined) return;
    const card = all(this.body, ".card").find(({ dataset }) => dataset.slot === focused);
    all(card ?? this.sheet, card ? ".face" : "h2")[0].focus();
  }

  saveSections() {
    const shown = Math.min(SLOTS_ON_A_PAGE, this.listing.manualSlots - this.first);
    const numbered = Array.from({ length: shown }, (_, i) => [String(this.first + i), `Slot ${this.first + i + 1}`]);
    const slots = [...numbered, ["quick", "Quick save"]].map(([slot, label]) => {
      const card = this.cardIn(slot);
      return card ? this.card(card) : this.emptyCard(slot, label);
    });
    return [this.nameForm(), el("div.cards", {}, slots), this.pager(), this.section("Named saves", /^named:/)];
  }

  loadSections() {
    const { cards, forked } = this.listing;
    const click = () => {
      this.sheet.close();
      openForks(this.link, this.load);
    };
    return [
      forked && el("div.row", {}, el("p", {}, "Two saves were meant for one slot."), el("button.strong", { click }, "Pick one")),
      this.section("Autosaves", /^auto-/),
      this.section("Your saves", /^(\d|quick|named:)/),
      this.section("Earlier saves, kept so as not to be lost", /^earlier-/),
      cards.length === 0 && el("p.detail", {}, "There are no saves yet."),
    ];
  }

  /**
   * @param {string} title
   * @param {RegExp} slots
   */
  section(title, slots) {
    const cards = this.listing.cards.filter(({ slot }) => slots.test(slot));
    return (
      cards.length > 0 && [
        el("h3", {}, title),
        el(
          "div.cards",
          {},
          cards.map((card) => this.card(card)),
        ),
      ]
    );
  }

  nameForm() {
    const name = input({
      "aria-label": "A name for a new save",
      placeholder: "A name for a new save",
      maxlength: 100,
      required: true,
      dir: "auto",
    });
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      const label = name.value.trim();
      if (label) this.attempt(() => this.save(NAMED + label, label));
    };
    return el("form.row", { submit }, name, el("button.soft", {}, "Save as"));
  }

  pager() {
    /** @type {(label: string, first: number) => HTMLElement} */
    const turn = (label, first) => {
      const click = () => {
        this.first = first;
        this.draw(String(first));
      };
      return el("button.soft", { click, disabled: first < 0 || first >= this.listing.manualSlots }, label);
    };
    return (
      this.listing.manualSlots > SLOTS_ON_A_PAGE &&
      el("div.row", {}, turn("Earlier slots", this.first - SLOTS_ON_A_PAGE), turn("Later slots", this.first + SLOTS_ON_A_PAGE))
    );
  }

  /** @param {string} slot */
  cardIn(slot) {
    return this.listing.cards.find((card) => card.slot === slot);
  }

  /** @param {Server.SaveCard} card */
  card(card) {
    const { slot, label } = card;
    const click = () => this.attempt(() => (this.isSaving ? this.save(slot, label) : this.leaveFor(slot)));
    const tools = [
      !card.problem && iconButton("export", `Export ${label}`, () => this.attempt(() => this.export(card))),
      iconButton("delete", `Delete ${label}`, () => this.attempt(() => this.delete(card))),
    ];
    return el("div.card", { "data-slot": slot }, el("button.face", { click }, face(card)), el("div.tools", {}, tools));
  }

  /**
   * @param {string} slot
   * @param {string} label
   */
  emptyCard(slot, label) {
    const click = () => this.attempt(() => this.save(slot, label));
    return el("div.card.empty", { "data-slot": slot }, el("button.face", { click }, emptyFace(label)));
  }

  /**
   * @param {string} slot
   * @param {string} label
   */
  async save(slot, label) {
    const question = el(
      "p",
      {},
      "If you reached this point from that save, by playing on or going back, it will be gone. Any other save is kept among the earlier saves.",
    );
    if (this.cardIn(slot) && (await ask(`Replace ${label}?`, question, ["Keep it", "Replace"])) !== "Replace") return;
    await saveIn(slot, this.link);
    await this.refresh(slot);
    toast(`Saved in ${label}.`);
  }

  /** @param {string} slot */
  leaveFor(slot) {
    this.sheet.close();
    this.load(onCard(slot));
  }

  /** @param {Server.SaveCard} card */
  async delete({ slot, label }) {
    const question = el("p", {}, "It cannot be brought back, unless you have exported it.");
    if ((await ask(`Delete ${label}?`, question, ["Keep it", "Delete"])) !== "Delete") return;
    this.listing = await this.link.send("delete", onCard(slot));
    // Not on the slot's card, where one Enter too many would save.
    this.draw("");
  }

  /** @param {Server.SaveCard} card */
  async export({ slot, label }) {
    const { base64 } = await this.link.send("export", onCard(slot));
    const href = URL.createObjectURL(new Blob([fromBase64(base64)], { type: "application/octet-stream" }));
    el("a", { href, download: `${document.title} - ${label}.save` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {HTMLInputElement} picker */
  async import(picker) {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    if (file.size > MOST_IMPORT_MIB << 20) {
      throw new Error(`${file.name} is larger than the ${MOST_IMPORT_MIB} MiB that can be imported here.`);
    }
    const { slot } = await this.link.send("import", { text: toBase64(new Uint8Array(await file.arrayBuffer())) });
    await this.refresh(slot);
    toast(`Imported into ${this.cardIn(slot)?.label}.`);
  }
}
