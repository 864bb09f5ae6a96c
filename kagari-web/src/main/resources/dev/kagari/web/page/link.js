// The socket to the server: the page's commands and their replies, and the server's calls.
import { recall, remember } from "./memory.js";

const TURNED_AWAY = 4000;
const RETRY_MS = 1000;

/** @typedef {{number?: number, text?: string}} Operands */

/** @template Replies the type of each command's reply, by the command's name */
export class Link {
  /**
   * Hears that the socket has closed: with a reason if that is final, and with null while it is being retried.
   * @type {(reason: string | null) => void}
   */
  onLost = () => {};

  /** @type {WebSocket | null} */
  #socket = null;
  #visit = takeFormerVisit();

  /** Until the page has shown a game: whether it was opened afresh, and not reloaded. */
  isNewTab = !this.#visit;
  #lastId = 0;

  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();

  /** @type {Map<string, (data: any) => unknown>} */
  #handlers = new Map();

  constructor() {
    // Stored only while the page is away, so that a reload finds it and a duplicated tab does not.
    addEventListener("pagehide", () => {
      remember("sessionStorage", "visit", this.#visit);
      this.#socket?.close();
      this.#socket = null;
    });
    addEventListener("pageshow", (event) => event.persisted && takeFormerVisit());
  }

  /**
   * What a handler returns is the answer, if the server waits for one.
   * @template {keyof Server.Calls} Name
   * @param {Name} call
   * @param {(data: Server.Calls[Name]) => unknown} handler
   */
  on(call, handler) {
    this.#handlers.set(call, handler);
  }

  connect() {
    const socket = new WebSocket(`ws://${location.host}/socket?visit=${encodeURIComponent(this.#visit)}`);
    socket.onopen = () => {
      this.#socket = socket;
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data), socket);
    socket.onclose = (event) => {
      this.#socket = null;
      for (const { reject } of this.#waiting.values()) reject(new Error("The server went away before it had replied."));
      this.#waiting.clear();
      this.onLost(event.code === TURNED_AWAY ? event.reason : null);
      if (event.code !== TURNED_AWAY) setTimeout(() => this.connect(), RETRY_MS);
    };
  }

  /**
   * Resolves to the command's result, or rejects with a message for the player.
   * @template {keyof Replies & string} Name
   * @param {Name} command
   * @param {Operands} operands
   * @returns {Promise<Replies[Name]>}
   */
  send(command, { number = 0, text = "" } = {}) {
    return new Promise((resolve, reject) => {
      if (!this.#socket) throw new Error("The server is out of reach.");
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.#socket.send(`${this.#lastId} ${command} ${number} ${text}`);
    });
  }

  /**
   * @param {Server.Call | Server.Reply} message
   * @param {WebSocket} socket
   */
  async #receive(message, socket) {
    if ("call" in message) {
      if (message.call === "welcome") this.#visit = /** @type {Server.Admission} */ (message.data).visit;
      const answer = await this.#handlers.get(message.call)?.(message.data);
      if (message.id) socket.send(`${message.id} reply 0 ${answer}`);
    } else {
      const waiting = this.#waiting.get(message.answers);
      this.#waiting.delete(message.answers);
      message.error ? waiting?.reject(new Error(message.error)) : waiting?.resolve(message.result);
    }
  }
}

/** Without one, the server finds the tab's game by the browser alone. */
function takeFormerVisit() {
  const visit = recall("sessionStorage", "visit");
  remember("sessionStorage", "visit", "");
  return visit;
}
