// Choices that hold for the whole table: the layout, the rows in play, a winner picked by hand.
import { all, on, one, setText } from "../dom.js";
import { sayCount } from "../words.js";
import { chooseLayout } from "./layouts/layouts.js";

export function listenToChoices(sheet) {
  const { store } = sheet;
  const ticked = (name) => all(`[name=${name}]:checked`).map(({ value }) => value).join(" ");

  on("change", "[name=layout]", ({ value }) => {
    chooseLayout(sheet, value);
    const mustChoose = !store.text("pad:rows") && sheet.rowsExpected < sheet.rows.length && !Object.keys(sheet.calculation.values).length;
    if (value === "rows" && mustChoose) one("#row-chooser")?.showModal();
  });
  on("change", "[name=edition]", ({ value }) => store.write("pad:edition", value));
  on("change", "[name=row]", () => store.write("pad:rows", ticked("row")));
  on("change", "[name=winner]", () => store.write("pad:winners", ticked("winner")));
  on("change", "[name=paused]", ({ checked }) => store.write("pad:paused", checked ? "1" : ""));
  on("click", "#menu > *", ({ parentElement }) => parentElement.close());
  on("click", "dialog", (dialog, { target }) => target === dialog && dialog.close());
}

export function drawChoices(sheet) {
  for (const row of sheet.rows.filter((each) => Object.keys(each.edition_labels).length)) {
    for (const label of all(`[data-row-label="${row.key}"]`)) setText(label, sheet.label(row));
  }
  const edition = sheet.store.text("pad:edition");
  all("[name=edition]").forEach((choice, index) => (choice.checked = edition ? choice.value === edition : !index));
  for (const choice of all("[name=winner]")) choice.checked = sheet.picked.includes(choice.value);
  for (const choice of all("[name=paused]")) choice.checked = Boolean(sheet.store.text("pad:paused"));
  for (const choice of all("[name=row]")) {
    choice.checked = sheet.isInPlay({ key: choice.value });
    choice.disabled = sheet.holdsScore(`row.${choice.value}`);
  }
  for (const count of all("[data-rows-ticked]")) setText(count, sayCount("rows-ticked", all("[name=row]:checked").length));
}
