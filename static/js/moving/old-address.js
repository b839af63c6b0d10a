// The away page, opened by an old bookmark at an address that the phone or the server has left.
import { count, every } from "../away/storage.js";
import { isOwnServer } from "../away/sync/proof.js";
import { one } from "../dom.js";
import { movedTo } from "./mark.js";

/** @returns {Promise<boolean>} Whether it is leaving. The browser has the other page too, with no network. */
export async function followOwnMove() {
  const origin = movedTo();
  // It has a kit if it was set up here again, as after the server stopped announcing its name.
  if (!origin || (await count("kits")) || (await count("plays"))) return false;
  location.replace(origin + location.pathname);
  return true;
}

/** For when nothing answers here. If the server answers to its name, its IP address has changed. */
export async function pointToTheName() {
  const kit = (await every("kits")).find(({ lastingOrigin }) => lastingOrigin);
  const hasMoved = kit && (await isOwnServer(kit, kit.lastingOrigin)) && !(await isOwnServer(kit));
  const notice = one("#server-moved");
  notice.hidden = !hasMoved;
  if (!hasMoved) return;
  const waits = (await count("plays")) > 0;
  one("[data-saves-file]", notice).hidden = one("[data-if-waiting]", notice).hidden = !waits;
  one("a", notice).href = `${kit.lastingOrigin}${waits ? "/transfer/" : "/#away"}`;
}
