// The game as a player has it.
import { openBacklog } from "./backlog.js";
import { face, onCard } from "./cards.js";
import { installControls, oneAtATime } from "./controls.js";
import { el } from "./dom.js";
import { openForks } from "./forks.js";
import { Loading } from "./loading.js";
import { openMenu } from "./menu.js";
import { ask, banner, complain, messageOf, notice, toast, warn, withdrawWarnings } from "./notices.js";
import { openSaves, saveIn } from "./saves.js";
import { toggleSound } from "./sound.js";
import { Stage } from "./stage.js";
import { openStores } from "./stores.js";
import { paintThumbnail } from "./thumbnail.js";

/** @import { Link, Operands } from "./link.js" */
/** @typedef {Server.PlayerReplies} Replies */
/** @typedef {{[Name in keyof Replies]: Replies[Name] extends Server.Turn ? Name : never}[keyof Replies]} Move */

// A tab that is being closed can store nothing, so a reader's place between choices is saved as they go.
const AUTOSAVE_MS = 3000;

/**
 * Sets the page up, and returns what to call on each connection.
 * @param {Link<Replies>} link
 * @param {string} scope
 */
export function startPlayer(link, scope) {
  const stores = openStores({ scope, onFolderNeeded: askForFolder });
  let autosaveTimer = 0;
  let greeting = Promise.resolve();

  /**
   * @param {Move} command
   * @param {Operands} [operands]
   */
  async function play(command, operands) {
    const turn = await link.send(command, operands);
    stage.show(turn.steps, turn.scene);
    autosaveTimer ||= setTimeout(() => autosave("autosave"), AUTOSAVE_MS);
    return turn.arrival;
  }

  /** @param {"autosave" | "pause"} command */
  function autosave(command) {
    clearTimeout(autosaveTimer);
    autosaveTimer = 0;
    // The server warns of a failure by itself, and tries again.
    link.send(command).catch(() => {});
  }

  const loading = new Loading(play);
  /** @type {(command: Move, operands?: Operands) => Promise<void>} */
  const move = oneAtATime(async (command, operands) => loading.report(await play(command, operands)));
  /** @type {(save: Operands) => Promise<void>} */
  const load = oneAtATime((save) => loading.load(save));
  const again = oneAtATime(async () => {
    await play("new");
    loading.forget();
  });
  const stage = new Stage({
    next: () => move("next"),
    choose: (number) => move("choose", { number }),
    answer: (text) => move("answer", { text }),
    again,
  });
  // Not one at a time: the server takes it after any move that is under way, and a save must never be dropped.
  const quickSave = () => saveIn("quick", link).then(() => toast("Saved in the quick slot."), complain);

  /** @type {import("./controls.js").Action[]} */
  const actions = [
    { icon: "back", label: "Back", keys: ["ArrowLeft", "Backspace"], repeats: true, run: () => stage.step?.index && move("back") },
    { icon: "skip", label: "Skip read", keys: ["k"], run: () => move("skip") },
    { icon: "backlog", label: "Backlog", keys: ["b"], run: () => openBacklog(link, (number) => move("rewind", { number })) },
    { icon: "save", label: "Save", keys: ["s"], run: () => openSaves("save", link, load) },
    { icon: "load", label: "Load", keys: ["l"], run: () => openSaves("load", link, load) },
    { icon: "quickSave", label: "Quick save", keys: ["q"], run: quickSave },
    { icon: "quickLoad", label: "Quick load", keys: ["r"], run: () => load({ text: "quick" }) },
    { icon: "menu", label: "Menu", keys: ["?"], run: () => openMenu(actions, again) },
    { label: "Sound", keys: ["m"], run: () => toast(toggleSound() ? "Sound on." : "Sound off.") },
  ];
  installControls(stage, actions);

  link.on("store", stores.answer);
  link.on("paint", paintThumbnail);
  link.on("warn", warn);
  link.on("notice", notice);

  document.addEventListener("visibilitychange", () => document.hidden && autosave("pause"));

  /** @param {string | null} known the name of the folder that was picked before */
  function askForFolder(known) {
    const grant = (/** @type {boolean} */ pickAnother) => async () => {
      if (await stores.grantFolder(pickAnother).catch(complain)) {
        banner("folder", null);
        greet();
      }
    };
    banner(
      "folder",
      known ? `Your saves are in the folder “${known}”, which is not open to this page.` : "This game saves to a folder of your choice.",
      known ? { "Open it": grant(false), "Choose another": grant(true) } : { "Choose a folder": grant(true) },
    );
  }

  /** One after another, so that what an earlier greeting complains of is withdrawn by the next. */
  function greet() {
    greeting = greeting.then(sayHello);
  }

  async function sayHello() {
    withdrawWarnings();
    try {
      const { turn, lastGame, underWay, forks, trouble } = await link.send("hello", { number: link.isNewTab ? 1 : 0 });
      link.isNewTab = false;
      for (const sheet of document.querySelectorAll("dialog")) sheet.close();
      banner("start", null);
      stage.show(turn.steps, turn.scene);
      if (!turn.arrival) loading.forget();
      loading.report(turn.arrival);
      if (trouble) warn(trouble);

      if (lastGame) offerLastGame(lastGame, underWay, forks);
    } catch (error) {
      banner("start", messageOf(error), { "Try again": greet });
    }
  }

  /**
   * @param {Server.SaveCard} card
   * @param {boolean} underWay
   * @param {number} forks
   */
  async function offerLastGame(card, underWay, forks) {
    const labels = [
      !card.problem && "Continue",
      underWay && "Stay here",
      "New game",
      "Other saves",
      forks > 0 && "Pick between two saves",
    ].flatMap((label) => label || []);
    const answer = await ask("Welcome back", el("div.card.lone", {}, el("div.face", {}, face(card))), labels);
    if (answer === "Continue") load(onCard(card.slot));
    if (answer === "New game" && underWay) again();
    if (answer === "Pick between two saves") openForks(link, load);
    if (answer === "Other saves") openSaves("load", link, load);
  }

  return greet;
}
