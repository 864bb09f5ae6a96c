// The game as a player has it.

import { openBacklog } from "./backlog.js";
import { installControls, oneAtATime } from "./controls.js";
import { Loading } from "./loading.js";
import { openMenu } from "./menu.js";
import { banner, complain, toast, withdrawComplaints } from "./notices.js";
import { offerLastGame, openSaves, saveIn } from "./saves.js";
import { toggleSound } from "./sound.js";
import { Stage } from "./stage.js";
import { openStores } from "./stores.js";
import { paintThumbnail } from "./thumbnail.js";

// A tab that is being closed can store nothing, so a reader's place between choices is saved as they go.
const AUTOSAVE_MS = 3000;

/** Sets the page up, and returns what to call on each connection. */
export function startPlayer(link, scope) {
  const stores = openStores({ scope, onFolderNeeded: askForFolder });
  const guarded = oneAtATime(complain);
  let autosaveTimer = null;
  let greeting = Promise.resolve();

  async function play(command, operands) {
    const turn = await link.send(command, operands);
    stage.show(turn.steps, turn.scene);
    autosaveTimer ??= setTimeout(() => autosave("autosave"), AUTOSAVE_MS);
    return turn.arrival;
  }

  function autosave(command) {
    clearTimeout(autosaveTimer);
    autosaveTimer = null;
    // The server warns of a failure by itself, and tries again.
    link.send(command).catch(() => {});
  }

  const loading = new Loading(play);
  const move = (command, operands) => guarded(async (value) => loading.report(await play(command, operands?.(value))));
  const moves = {
    next: move("next"),
    choose: move("choose", (number) => ({ number })),
    answer: move("answer", (text) => ({ text })),
    again: guarded(async () => {
      await play("new");
      loading.forget();
    }),
  };
  const back = move("back");
  const stage = new Stage(moves);
  const load = guarded((save) => loading.load(save));
  // Not guarded: the server takes it after any move that is under way, and a save must never be dropped.
  const quickSave = () =>
    saveIn("quick", link).then(
      () => toast("Saved in the quick slot."),
      (error) => complain(error.message),
    );

  const actions = [
    { icon: "back", label: "Back", keys: ["ArrowLeft", "Backspace"], repeats: true, run: () => stage.step?.index && back() },
    { icon: "skip", label: "Skip read", keys: ["k"], run: move("skip") },
    { icon: "backlog", label: "Backlog", keys: ["b"], run: () => openBacklog(link, move("rewind", (number) => ({ number }))) },
    { icon: "save", label: "Save", keys: ["s"], run: () => openSaves("save", link, load) },
    { icon: "load", label: "Load", keys: ["l"], run: () => openSaves("load", link, load) },
    { icon: "quickSave", label: "Quick save", keys: ["q"], run: quickSave },
    { icon: "quickLoad", label: "Quick load", keys: ["r"], run: () => load({ text: "quick" }) },
    { icon: "menu", label: "Menu", keys: ["?"], run: () => openMenu(actions, moves.again) },
    { label: "Sound", keys: ["m"], run: () => toast(toggleSound() ? "Sound on." : "Sound off.") },
  ];
  installControls(stage, moves, actions);

  link.on("store", stores.answer);
  link.on("paint", paintThumbnail);
  link.on("warn", complain);
  document.addEventListener("visibilitychange", () => document.hidden && autosave("pause"));

  function askForFolder(known) {
    const grant = (pickAnother) => async () => {
      if (await stores.grantFolder(pickAnother).catch((error) => complain(error.message))) {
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
    withdrawComplaints();
    try {
      const { turn, lastGame, isUnderWay, trouble } = await link.send("hello", { number: link.isNewTab ? 1 : 0 });
      link.isNewTab = false;
      document.querySelectorAll("dialog").forEach((sheet) => sheet.close());
      banner("start", null);
      stage.show(turn.steps, turn.scene);
      if (!turn.arrival) loading.forget();
      loading.report(turn.arrival);
      if (trouble) complain(trouble);
      if (lastGame) offerLastGame(lastGame, isUnderWay, link, load);
    } catch (error) {
      banner("start", error.message, { "Try again": greet });
    }
  }

  return greet;
}
