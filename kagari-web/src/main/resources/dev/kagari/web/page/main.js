import { byId } from "./dom.js";
import { Link } from "./link.js";
import { banner } from "./notices.js";
import { startPlayer } from "./player.js";
import { startPreview } from "./preview.js";
import { stopClicksFallingThrough } from "./taps.js";

/** @type {Link<any>} The server has yet to say which commands it takes. */
const link = new Link();

/** @type {{welcome: Server.Welcome, greet: () => void} | null} */
let running = null;

link.on("welcome", ({ welcome }) => {
  // The server may have come back as something else.
  if (running && (running.welcome.mode !== welcome.mode || running.welcome.scope !== welcome.scope)) {
    location.reload();
    return;
  }
  banner("link", null);
  document.title = byId("title").textContent = welcome.title;
  document.body.dataset.mode = welcome.mode;
  running ??= { welcome, greet: (welcome.mode === "preview" ? startPreview : startPlayer)(link, welcome.scope) };
  running.greet();
});
link.onLost = (reason) =>
  banner(
    "link",
    reason ?? "The server is out of reach. What was saved is safe, and the game goes on when the server is back.",
    reason ? { Reload: () => location.reload() } : {},
  );
stopClicksFallingThrough();
link.connect();
