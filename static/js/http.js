// Read at each request, because signing in again in another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export class SignedOut extends Error {}

const PATIENCE_MS = 8000;

/** GET, or POST if there are `fields`. Throws unless the server itself answered. */
export async function request(url, fields) {
  const response = await fetch(url, {
    ...(fields && { method: "POST", body: new URLSearchParams(fields) }),
    headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.type === "opaqueredirect" || response.status === 403) throw new SignedOut();
  if (response.status === 404) return { outcome: "refused", message: "This game is not here any more." };
  if (!response.ok && response.status !== 400) throw new Error(`HTTP ${response.status}`);
  return response.json();
}
