// Add a row, on a game with no sheet. The page is drawn again once the dialog closes.
import { on, one, setText } from "../../dom.js";
import { say } from "../../words.js";

/** @param {any} sheet */
export function listenToNewRows(sheet) {
  const { store } = sheet;
  const dialog = one("#new-row");

  /** @param {Record<string, string>} fields */
  async function send(fields) {
    const answer = await store.ask("rows/", fields);
    setText(one(".error", dialog), answer ? (answer.message ?? "") : say("rows-need-the-server"));
    if (!answer?.state) return false;
    one("[data-rows]", dialog).innerHTML = answer.rows;
    sheet.show("rows");
    store.take(answer.state);
    return true;
  }

  on("submit", "#new-row form", async (/** @type {any} */ form, /** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const [field, how] = [form.elements.label, /** @type {HTMLButtonElement} */ (event.submitter)?.value];
    const label = field.value;
    field.value = "";
    if (how === "more") field.focus();
    const isAdded = how === "history" ? await send({ history: "1" }) : !label.trim() || (await send({ label }));
    if (!isAdded) field.value ||= label;
    else if (how !== "more") dialog.close();
  });
  on("click", "#new-row [data-removes]", (/** @type {HTMLElement} */ chip, /** @type {MouseEvent} */ { detail }) => {
    if (detail < 2) send({ remove: chip.dataset.removes ?? "" });
  });
  dialog?.addEventListener("close", () => store.take(store.state));
}
