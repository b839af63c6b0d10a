// A pad's cells: what the server last said, with this phone's queued edits laid over it.
import { request, SignedOut } from "../http.js";
import { Queue } from "./queue.js";

const RETRY_MS = 1500;

// crypto.randomUUID is missing on plain http.
const newOperation = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Store extends EventTarget {
  /** "online", "offline" or "signed-out", judged by the last request. */
  connection = "online";
  revision = -1;
  #saved = {};
  #edits = [];
  #sending = null;
  #retry;

  constructor(urls, state) {
    super();
    this.urls = urls;
    this.queue = new Queue(urls.pad);
    this.#take(state);
    this.#edits = this.queue.read();
    window.addEventListener("storage", ({ key }) => key === this.queue.storageKey && this.refresh());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.refresh());
  }

  text = (key) => this.#edits.findLast((edit) => edit.key === key)?.text ?? this.savedText(key);
  savedText = (key) => this.#saved[key]?.text ?? "";
  keys = () => [...new Set([...Object.keys(this.#saved), ...this.#edits.map((edit) => edit.key)])];
  /** Edits on their way to the server. */
  waiting = () => this.#edits.filter((edit) => !edit.held);
  /** Edits that the server would not apply. They stay until someone decides. */
  held = () => this.#edits.filter((edit) => edit.held);

  write(key, text) {
    if (text === this.text(key)) return;
    this.#change((edits) => {
      const last = edits.findLast((edit) => edit.key === key);
      if (last?.held === "refused") Object.assign(last, this.#newEdit(key, text));
      // An edit that may have arrived must be retried exactly as it was.
      else if (last && (last.held || !last.sent)) last.text = text;
      else return [...edits, this.#newEdit(key, text, last?.base)];
    });
    this.flush();
  }

  /** Send a held edit again, over whatever the cell holds now. */
  insist(key) {
    this.#change((edits) => edits.map((edit) => (edit.key === key ? this.#newEdit(key, edit.text) : edit)));
    this.flush();
  }

  discard(key) {
    this.#change((edits) => edits.filter((edit) => edit.key !== key));
  }

  /** Resolves when nothing more can be sent for now. */
  flush() {
    return (this.#sending ??= this.#sendAll().finally(() => (this.#sending = null)));
  }

  async refresh() {
    const state = await this.ask(this.urls.state);
    if (state?.cells) this.#take(state);
    this.#change(() => {});
    await this.flush();
  }

  /** The server's answer, or nothing if it could not be had. */
  async ask(url, fields) {
    try {
      const answer = await request(url, fields);
      this.connection = "online";
      return answer;
    } catch (error) {
      this.connection = error instanceof SignedOut ? "signed-out" : "offline";
      this.dispatchEvent(new Event("change"));
    }
  }

  async #sendAll() {
    clearTimeout(this.#retry);
    for (let edit; (edit = this.#nextToSend()); ) {
      const { operation, key, text, base } = edit;
      const answer = await this.ask(this.urls.edit, { operation, key, text, base, since: this.revision });
      if (!answer) {
        this.#retry = setTimeout(() => this.flush(), RETRY_MS);
        return;
      }
      if (answer.state) this.#take(answer.state);
      this.#change((edits) => settle(edits, edit, answer));
    }
  }

  #nextToSend() {
    const edits = this.queue.read();
    const edit = edits.find(({ held }) => !held);
    if (edit) {
      edit.sent = true;
      this.queue.save(edits);
    }
    return edit;
  }

  #newEdit(key, text, base = this.#saved[key]?.version ?? 0) {
    return { operation: newOperation(), key, text, base, sent: false, held: null };
  }

  #take({ revision, isOpen, isDeleted, calculation, cells }) {
    if (revision < this.revision) return;
    Object.assign(this, { revision, isOpen, isDeleted, calculation });
    Object.assign(this.#saved, cells);
  }

  #change(alter) {
    const edits = this.queue.read();
    this.#edits = alter(edits) ?? edits;
    this.queue.save(this.#edits);
    this.dispatchEvent(new Event("change"));
  }
}

/** The queue after the server has answered for `sent`. */
function settle(edits, sent, { outcome, message, version }) {
  if (!edits.some(({ operation }) => operation === sent.operation)) return edits; // Another tab did.
  const rest = edits.filter(({ operation }) => operation !== sent.operation);
  const next = rest.find(({ key }) => key === sent.key);
  if (outcome === "applied") {
    // Otherwise this phone's next edit of the cell would conflict with its own last one.
    if (next) next.base = version;
    return rest;
  }
  // A later edit of the same cell supersedes this one, and will get its own answer.
  return next ? rest : [...rest, { ...sent, held: outcome, message }];
}
