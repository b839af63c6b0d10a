// Tells this phone's own server from any other machine.
const PATIENCE_MS = 4000;
// Some resolvers wait five seconds for another kind of answer before they give a name's address.
const PATIENCE_WITH_A_NAME_MS = 8000;

/**
 * On another network, the same address may be somebody else's machine. So no cookie goes with this.
 * @param {{challenge: string, proof: string}} known
 * @param {string} origin Another address than this page's.
 */
export async function isOwnServer({ challenge, proof }, origin = "") {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), origin ? PATIENCE_WITH_A_NAME_MS : PATIENCE_MS);
  try {
    const options = /** @type {const} */ ({ credentials: "omit", cache: "no-store", redirect: "error" });
    const response = await fetch(`${origin}/away/proof/?challenge=${challenge}`, {
      ...options,
      signal: patience.signal,
    });
    return (await response.json()).proof === proof;
  } catch {
    return false;
  }
}
