// Some browsers make an icon or a bookmark of the address in view, whatever the manifest says.
// It has no ticket, since people may share an address.
import { one } from "./dom.js";

history.replaceState(null, "", one("[data-start-url]").dataset.startUrl);
