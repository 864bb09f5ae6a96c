// The page's side of Kagari's browser backends. It is one file, so that any web view can load it.
//
// A request is words between single spaces: STORE AREA VERB KEY, and for a write EXPECTED and BASE64.
//   read    ok REVISION BASE64 | absent
//   write   ok REVISION | conflict          EXPECTED is a revision, "-" for none or "*" for any
//   delete  ok
//   list    ok NAME...                      each key under KEY, without that prefix
// Any of them may give: full | denied | unpicked | unsupported | failed ERROR-NAME

const SEGMENT = /^[a-z0-9]([a-z0-9._-]{0,126}[a-z0-9])?$/;

/**
 * Opens this page's stores.
 *
 * @param scope keeps this game's saves apart from those of others at the same address
 * @param onFolderNeeded called when a request needs the picked folder and cannot have it. Offer a button that calls
 *     grantFolder, since a browser asks the player only after a click
 */
export function openStores({ scope = "", onFolderNeeded = () => {} } = {}) {
  const folder = new PickedFolder(`kagari~${scope}`, onFolderNeeded);
  const databases = new Map();
  let hasAskedToPersist = false;

  function storeFor(type, area) {
    const name = `kagari~${scope}~${area}`;
    switch (type) {
      case "localStorage":
      case "sessionStorage":
        return new WebStorage(window[type], name);
      case "indexedDB":
        return databases.get(name) ?? databases.set(name, new Database(name)).get(name);
      case "opfs":
        return new Files(`${name}~opfs`, () => offered(navigator.storage?.getDirectory()), [name]);
      case "pickedFolder":
        return new Files(`${name}~folder`, () => folder.open(), area ? [area] : []);
      default:
        throw new Refusal("unsupported");
    }
  }

  return {
    /** Carries out a request. It never rejects. */
    async answer(request) {
      const [type, area, verb, key, expected, data] = request.split(" ");
      try {
        if (verb === "write" && !hasAskedToPersist && type !== "sessionStorage" && type !== "pickedFolder") {
          hasAskedToPersist = true;
          // Or the browser may evict the saves. It may ask the player, so the write does not wait.
          navigator.storage?.persist?.().catch(() => {});
        }
        return await carryOut(storeFor(type, area), verb, key, expected, data);
      } catch (error) {
        return replyTo(error);
      }
    },

    /** Regains the folder that was picked before, or has the player pick one. Resolves to whether it is open. */
    grantFolder: (pickAnother = false) => folder.grant(pickAnother),
  };
}

async function carryOut(store, verb, key, expected, data) {
  switch (verb) {
    case "read": {
      const stored = await store.read(key);
      return stored ? `ok ${stored.revision} ${toBase64(stored.bytes)}` : "absent";
    }
    case "write": {
      const mayReplace = (stored) => expected === "*" || expected === (stored?.revision ?? "-");
      const revision = await store.write(key, fromBase64(data), mayReplace);
      return revision ? `ok ${revision}` : "conflict";
    }
    case "delete":
      await store.delete(key);
      return "ok";
    case "list": {
      const isKey = (name) => name.split("/").every((segment) => SEGMENT.test(segment));
      return ["ok", ...(await store.list(key)).filter(isKey)].join(" ");
    }
    default:
      throw new Refusal("unsupported");
  }
}

/** A failure whose message is the reply. */
class Refusal extends Error {}

function offered(feature) {
  if (!feature) throw new Refusal("unsupported");
  return feature;
}

function replyTo(error) {
  if (error instanceof Refusal) return error.message;
  if (error?.name === "QuotaExceededError") return "full";
  if (error?.name === "SecurityError" || error?.name === "NotAllowedError") return "denied";
  return `failed ${error?.name}`;
}

/** localStorage or sessionStorage. The revision and the bytes share one item, so that they change together. */
class WebStorage {
  constructor(storage, name) {
    this.storage = offered(storage);
    this.prefix = `${name}/`;
  }

  read(key) {
    const item = this.storage.getItem(this.prefix + key);
    if (item === null) return null;
    const head = /^([0-9a-f]{32}):([0-9]{1,9}):/.exec(item);
    // Whatever else lies under our key is handed over as it is, for Kagari to keep and report as damaged.
    return head
      ? { revision: head[1], bytes: unpack(item.slice(head[0].length), Number(head[2])) }
      : { revision: "damaged", bytes: new TextEncoder().encode(item) };
  }

  write(key, bytes, mayReplace) {
    const revision = newRevision();
    const item = `${revision}:${bytes.length}:${pack(bytes)}`;
    if (!mayReplace(this.read(key))) return null;
    this.storage.setItem(this.prefix + key, item);
    return revision;
  }

  delete(key) {
    this.storage.removeItem(this.prefix + key);
  }

  list(key) {
    const under = `${this.prefix}${key}/`;
    return Object.keys(this.storage)
      .filter((name) => name.startsWith(under))
      .map((name) => name.slice(under.length));
  }
}

/** IndexedDB. A check and its write share a transaction, which no other tab can enter. */
class Database {
  #connection = null;

  constructor(name) {
    this.name = name;
  }

  read(key) {
    return this.transact("readonly", (values) => values.get(key));
  }

  async write(key, bytes, mayReplace) {
    const revision = newRevision();
    let written = false;
    await this.transact("readwrite", (values) => {
      const current = values.get(key);
      current.onsuccess = () => {
        written = mayReplace(current.result);
        if (written) values.put({ revision, bytes }, key);
      };
      return current;
    });
    return written ? revision : null;
  }

  delete(key) {
    return this.transact("readwrite", (values) => values.delete(key));
  }

  async list(key) {
    const range = IDBKeyRange.bound(`${key}/`, `${key}/\uffff`);
    const keys = await this.transact("readonly", (values) => values.getAllKeys(range));
    return keys.map((name) => name.slice(key.length + 1));
  }

  /** Resolves to the request's result once the whole transaction is on disk. */
  async transact(mode, makeRequest) {
    let transaction;
    try {
      transaction = (await (this.#connection ??= this.#connect())).transaction("values", mode, { durability: "strict" });
    } catch (error) {
      this.#connection = null;
      throw error;
    }
    const request = makeRequest(transaction.objectStore("values"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  #connect() {
    return new Promise((resolve, reject) => {
      const opening = offered(window.indexedDB).open(this.name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("values");
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        const database = opening.result;
        database.onclose = database.onversionchange = () => {
          database.close();
          this.#connection = null;
        };
        resolve(database);
      };
    });
  }
}

/**
 * OPFS or a picked folder, laid out as the filesystem backend lays out its own. A browser makes a new file empty before
 * it can be written, so a marker stands beside it until then. An empty file without one is a value, or damage.
 */
class Files {
  constructor(lock, openRoot, base) {
    this.lock = lock;
    this.openRoot = openRoot;
    this.base = base;
  }

  read(key) {
    return this.#at(key, false, (folder, name) => this.#stored(folder, name));
  }

  write(key, bytes, mayReplace) {
    return this.#at(key, true, async (folder, name) => {
      const stored = await this.#stored(folder, name);
      if (!mayReplace(stored)) return null;
      const revision = await digest(bytes);
      if (stored) {
        await replace(await folder.getFileHandle(name), bytes);
      } else {
        await this.#create(folder, name, bytes);
      }
      return revision;
    });
  }

  delete(key) {
    return this.#at(key, false, (folder, name) => ifFound(folder.removeEntry(name)));
  }

  async list(key) {
    return (await this.#at(`${key}/`, false, (folder) => this.#namesIn(folder))) ?? [];
  }

  /** Does some work, under the lock, in the folder of a key. Resolves to null if that folder does not exist. */
  #at(key, create, work) {
    const folders = [...this.base, ...key.split("/")];
    const name = folders.pop();
    return offered(navigator.locks).request(this.lock, async () => {
      let folder = await this.openRoot();
      for (const inner of folders) {
        folder = create
          ? await folder.getDirectoryHandle(inner, { create })
          : await ifFound(folder.getDirectoryHandle(inner));
        if (!folder) return null;
      }
      return work(folder, name);
    });
  }

  async #create(folder, name, bytes) {
    await folder.getFileHandle(markerOf(name), { create: true });
    // If this fails the marker stays, and hides the empty file until the next write of this key.
    await replace(await folder.getFileHandle(name, { create: true }), bytes);
    await folder.removeEntry(markerOf(name));
  }

  async #stored(folder, name) {
    const file = await this.#finishedFile(folder, name);
    if (!file) return null;
    const bytes = new Uint8Array(await file.arrayBuffer());
    return { revision: await digest(bytes), bytes };
  }

  async #finishedFile(folder, name) {
    const file = await (await ifFound(folder.getFileHandle(name)))?.getFile();
    const isUnfinished = file?.size === 0 && (await ifFound(folder.getFileHandle(markerOf(name))));
    return isUnfinished ? null : file;
  }

  async #namesIn(folder) {
    const entries = new Map();
    for await (const entry of folder.values()) entries.set(entry.name, entry);
    const names = [];
    for (const [name, entry] of entries) {
      if (entry.kind === "directory") {
        names.push(...(await this.#namesIn(entry)).map((inner) => `${name}/${inner}`));
      } else if (!name.endsWith(".crswap") && (!entries.has(markerOf(name)) || (await this.#finishedFile(folder, name)))) {
        names.push(name);
      }
    }
    return names;
  }
}

const markerOf = (name) => `.${name}.unfinished`;

/** The file changes only when the stream is closed, and then all at once. */
async function replace(file, bytes) {
  const stream = await offered(file.createWritable?.());
  try {
    await stream.write(bytes);
  } catch (error) {
    await stream.abort().catch(() => {});
    throw error;
  }
  await stream.close();
}

function ifFound(lookup) {
  return lookup.catch((error) => (error.name === "NotFoundError" ? null : Promise.reject(error)));
}

/** The folder that the player has picked. Its handle is kept in IndexedDB for later visits. */
class PickedFolder {
  static #ACCESS = { mode: "readwrite" };

  constructor(name, onNeeded) {
    this.memory = new Database(`${name}~~picked`);
    this.onNeeded = onNeeded;
  }

  async open() {
    offered(window.showDirectoryPicker);
    const folder = await this.memory.read("folder");
    if (!(await PickedFolder.#isOpen(folder))) {
      this.onNeeded(folder?.name ?? null);
      throw new Refusal("unpicked");
    }
    return folder;
  }

  async grant(pickAnother) {
    try {
      const known = pickAnother ? null : await this.memory.read("folder");
      const folder = known ?? (await window.showDirectoryPicker(PickedFolder.#ACCESS));
      await folder.requestPermission(PickedFolder.#ACCESS);
      if (!(await PickedFolder.#isOpen(folder))) return false;
      await this.memory.transact("readwrite", (values) => values.put(folder, "folder"));
      return true;
    } catch (error) {
      if (error.name === "AbortError") return false;
      throw error;
    }
  }

  /** A folder that is gone, as on a drive that was unplugged, must not pass for an empty one. */
  static async #isOpen(folder) {
    return (
      (await folder?.queryPermission(PickedFolder.#ACCESS)) === "granted" &&
      (await ifFound(folder.keys().next())) !== null
    );
  }
}

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const newRevision = () => hex(crypto.getRandomValues(new Uint8Array(16)));
const digest = async (bytes) => hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));

export const toBase64 = (bytes) => btoa(textOf(bytes));

export function fromBase64(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}

function textOf(codes) {
  const MOST_ARGUMENTS = 8192;
  let text = "";
  for (let i = 0; i < codes.length; i += MOST_ARGUMENTS) {
    text += String.fromCharCode.apply(null, codes.subarray(i, i + MOST_ARGUMENTS));
  }
  return text;
}

// Web Storage counts characters. Fifteen bits in each, clear of controls and surrogates, go 2.5 times as far as base64.
const FIRST_CHARACTER = 0x100;

function pack(bytes) {
  const codes = regroup(bytes, 8, 15, new Uint16Array(Math.ceil((bytes.length * 8) / 15)));
  return textOf(codes.map((code) => code + FIRST_CHARACTER));
}

function unpack(text, length) {
  const codes = new Uint16Array(text.length).map((_, i) => (text.charCodeAt(i) - FIRST_CHARACTER) & 0x7fff);
  return regroup(codes, 15, 8, new Uint8Array(Math.min(length, text.length * 2)));
}

/** Fills the output with the input's bits, padded with zeros. */
function regroup(input, inputBits, outputBits, output) {
  for (let held = 0, count = 0, read = 0, written = 0; written < output.length; written++) {
    for (; count < outputBits; count += inputBits) held = (held << inputBits) | (input[read++] ?? 0);
    count -= outputBits;
    output[written] = held >>> count;
    held &= (1 << count) - 1;
  }
  return output;
}
