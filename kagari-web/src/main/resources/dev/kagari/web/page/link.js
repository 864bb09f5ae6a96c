// The socket to the server: the page's commands and their replies, and the server's calls.

const TURNED_AWAY = 4000;
const RETRY_MS = 1000;
const VISIT = "kagari:visit";

export class Link {
  /** Hears that the socket has closed: with a reason if that is final, and with null while it is being retried. */
  onLost = () => {};

  #socket = null;
  #visit = takeFormerVisit();
  /** Until the page has shown a game: whether it was opened afresh, and not reloaded. */
  isNewTab = !this.#visit;
  #lastId = 0;
  #waiting = new Map();
  #handlers = new Map();

  constructor() {
    // Stored only while the page is away, so that a reload finds it and a duplicated tab does not.
    addEventListener("pagehide", () => {
      withSessionStorage((storage) => storage.setItem(VISIT, this.#visit));
      this.#socket?.close();
      this.#socket = null;
    });
    addEventListener("pageshow", (event) => event.persisted && takeFormerVisit());
  }

  /** What a handler returns is the answer, if the server waits for one. */
  on(call, handler) {
    this.#handlers.set(call, handler);
  }

  connect() {
    const socket = new WebSocket(`ws://${location.host}/socket?visit=${encodeURIComponent(this.#visit)}`);
    socket.onopen = () => (this.#socket = socket);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data), socket);
    socket.onclose = (event) => {
      this.#socket = null;
      this.#waiting.forEach(({ reject }) => reject(new Error("The server went away before it had replied.")));
      this.#waiting.clear();
      this.onLost(event.code === TURNED_AWAY ? event.reason : null);
      if (event.code !== TURNED_AWAY) setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  /** Resolves to the command's result, or rejects with a message for the player. */
  send(command, { number = 0, text = "" } = {}) {
    return new Promise((resolve, reject) => {
      if (!this.#socket) throw new Error("The server is out of reach.");
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.#socket.send(`${this.#lastId} ${command} ${number} ${text}`);
    });
  }

  async #receive(message, socket) {
    if (message.call) {
      if (message.call === "welcome") this.#visit = message.data.visit;
      const answer = await this.#handlers.get(message.call)?.(message.data);
      if (message.id) socket.send(`${message.id} reply 0 ${answer}`);
    } else {
      const { resolve, reject } = this.#waiting.get(message.answers);
      this.#waiting.delete(message.answers);
      message.error ? reject(new Error(message.error)) : resolve(message.result);
    }
  }
}

function takeFormerVisit() {
  const visit = withSessionStorage((storage) => storage.getItem(VISIT));
  withSessionStorage((storage) => storage.removeItem(VISIT));
  return visit ?? "";
}

/** Where it is blocked or full, the server finds the tab's game by the browser alone. */
function withSessionStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
