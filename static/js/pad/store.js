// A pad's cells: what the server last said, with this phone's queued edits laid over it.
import { request } from "../http.js";
import { Queue, settle } from "./queue.js";

const RETRY_MS = 1500;
const DRAWING_MS = 50;
const TYPING_MS = 10_000;

// crypto.randomUUID is missing on plain http.
const newOperation = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Store extends EventTarget {
  /** As `request` last judged it. */
  connection = "online";
  /** Whether the last edit found no room. Polls only read, so they go on working. */
  isDiskFull = false;
  /** The server's last word on the pad. */
  state = { revision: -1, cells: {} };
  /** The cell that is being typed in, as `{key, text}`. */
  typing = null;
  #edits = [];
  #lastWritten = {};
  #wasLeftWaiting = false;
  #sending = null;
  #retryTimer;
  #typingTimer;

  /** `url` is the pad's path, which its other addresses start with. */
  constructor(url, state, device) {
    super();
    this.url = url;
    this.device = device;
    this.queue = new Queue(url);
    if (state) this.state = state;
    this.#edits = this.queue.read();
  }

  /** Whether edits are held up, rather than just on their way. */
  get isCutOff() {
    return this.connection !== "online" || this.#wasLeftWaiting;
  }

  get isShutOut() {
    return ["signed-out", "no-access"].includes(this.connection);
  }

  get isOpen() {
    const { isOpen, editors = [] } = this.state;
    return isOpen && (!editors.length || editors.includes(this.device));
  }

  get calculation() {
    return this.state.calculation;
  }

  text = (key) => this.#edits.findLast((edit) => edit.key === key)?.text ?? this.saved(key).text;
  saved = (key) => this.state.cells[key] ?? { text: "", version: 0, author: "" };
  keys = () => [...new Set([...Object.keys(this.state.cells), ...this.#edits.map((edit) => edit.key)])];
  /** Edits on their way to the server. */
  waiting = () => this.#edits.filter((edit) => !edit.held);
  /** Edits that the server would not apply. They stay until someone decides. */
  held = () => this.#edits.filter((edit) => edit.held);

  write(key, text) {
    this.typing = null;
    this.#enqueue(key, text);
  }

  /** Write a cell and, for a while, keep other phones from replacing it on this one. */
  type(key, text) {
    this.typing = { key, text };
    clearTimeout(this.#typingTimer);
    this.#typingTimer = setTimeout(() => this.stopTyping(), TYPING_MS);
    this.#enqueue(key, text);
  }

  /** Put a cell back. If it no longer holds what is being undone, someone else wrote it: ask. */
  undo(key, text, undone = this.#lastWritten[key] ?? text) {
    if ([undone, text].includes(this.text(key))) return this.write(key, text);
    this.typing = null;
    this.#change((edits) => [...edits.filter((edit) => edit.key !== key), { ...this.#newEdit(key, text), held: "conflict" }]);
  }

  stopTyping() {
    this.typing = null;
    this.#change();
  }

  /** Send a held edit again, over whatever the cell holds now. */
  insist(key) {
    this.#change((edits) => edits.map((edit) => (edit.key === key ? this.#newEdit(key, edit.text) : edit)));
    this.flush();
  }

  discard(key) {
    this.typing = null;
    this.#change((edits) => edits.filter((edit) => edit.key !== key));
  }

  discardAll() {
    this.typing = null;
    this.#change(() => []);
  }

  /** Resolves when nothing more can be sent for now. */
  flush() {
    return (this.#sending ??= this.#sendAll().finally(() => (this.#sending = null)));
  }

  /** Ask for what has changed. */
  async refresh() {
    const state = await this.ask(`state/?since=${this.state.revision}`);
    if (state?.cells) this.take(state);
  }

  take(state) {
    this.#merge(state);
    this.#change();
  }

  /** The server's answer, or nothing if it could not be had. */
  async ask(path, fields) {
    const { connection, answer } = await request(this.url + path, fields);
    const isDiskFull = fields ? connection === "disk-full" : this.isDiskFull;
    if (connection !== this.connection || isDiskFull !== this.isDiskFull) {
      Object.assign(this, { connection, isDiskFull });
      this.dispatchEvent(new Event("change"));
    }
    return answer;
  }

  #enqueue(key, text) {
    this.#lastWritten[key] = text;
    if (text === this.text(key)) return;
    this.#change((edits) => {
      const last = edits.findLast((edit) => edit.key === key);
      if (last?.held === "refused") Object.assign(last, this.#newEdit(key, text));
      // An edit that may have arrived must be retried exactly as it was.
      else if (last && (last.held || !last.sent)) last.text = text;
      else edits.push(this.#newEdit(key, text, last?.base));
      return edits;
    });
    setTimeout(() => this.flush(), this.typing ? DRAWING_MS : 0); // It is stored; drawing it comes before sending it.
  }

  async #sendAll() {
    clearTimeout(this.#retryTimer);
    const stuck = new Set(); // Cells that the server fails at. The others go on without them.
    for (let edit; (edit = this.queue.takeNext(stuck)); ) {
      const { operation, key, text, base } = edit;
      const answer = await this.ask("edits/", { operation, key, text, base, since: Math.max(0, this.state.revision) });
      if (answer?.state) this.#merge(answer.state);
      if (answer) this.#change((edits) => settle(edits, edit, answer));
      else if (this.connection === "faulty") stuck.add(key);
      else break;
    }
    this.#wasLeftWaiting = this.waiting().length > 0;
    this.dispatchEvent(new Event("change"));
    if (this.#wasLeftWaiting) this.#retryTimer = setTimeout(() => this.flush(), RETRY_MS);
  }

  #newEdit(key, text, base = this.saved(key).version) {
    return { operation: newOperation(), key, text, base, sent: false, held: null };
  }

  #merge(state) {
    if (state.revision >= this.state.revision || state.release !== this.state.release) this.state = { ...state, cells: { ...this.state.cells, ...state.cells } };
  }

  #change(alter = (edits) => edits) {
    this.#edits = alter(this.queue.read());
    const { key, text } = this.typing ?? {};
    // Someone wrote over the cell being typed in: keep showing this phone's text, and ask.
    if (key && this.text(key) !== text) this.#edits.push({ ...this.#newEdit(key, text), held: "conflict" });
    this.queue.save(this.#edits);
    this.dispatchEvent(new Event("change"));
  }
}
