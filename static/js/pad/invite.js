import { on, one, setText } from "../dom.js";

export function listenToInvite(store) {
  on("click", "[data-opens=invite]", async () => {
    const answer = await store.ask("invite/", {});
    one("#invite [data-code]").innerHTML = answer?.code ?? ""; // Drawn by the server, with no user's text.
    one("#invite input").value = answer?.url ?? "";
    setText(one("#invite .error"), answer ? "" : "The link needs the server, which cannot be reached.");
  });
}
