// Tells this phone's own server from any other machine.
const PATIENCE_MS = 4000;
// Some resolvers wait five seconds for another kind of answer before they give a name's address.
const PATIENCE_WITH_A_NAME_MS = 8000;

/**
 * @param {{challenge: string, proof: string}} known
 * @param {string} origin Another address than this page's.
 */
export const isOwnServer = async ({ challenge, proof }, origin = "") => (await proofOf(challenge, origin)) === proof;

/** Whether some Tallynight answers at this address. */
export const isAnyServer = async () => Boolean(await proofOf("", ""));

/**
 * On another network, the same address may be somebody else's machine. So no cookie goes with this.
 * @type {(challenge: string, origin: string) => Promise<string | null>}
 */
async function proofOf(challenge, origin) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), origin ? PATIENCE_WITH_A_NAME_MS : PATIENCE_MS);
  try {
    const options = /** @type {const} */ ({ credentials: "omit", cache: "no-store", redirect: "error" });
    const response = await fetch(`${origin}/away/proof/?challenge=${challenge}`, {
      ...options,
      signal: patience.signal,
    });
    return (await response.json()).proof ?? null;
  } catch {
    return null;
  }
}
