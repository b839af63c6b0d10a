// Read at each request, because signing in again in another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

const PATIENCE_MS = 8000;

/**
 * GET, or POST if there are `fields`. Resolves to `{connection, answer}`, where the connection is
 * "online" (with an answer), "offline", "signed-out", "no-access", "disk-full", or "faulty" if the
 * server failed at this request.
 */
export async function request(url, fields) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      ...(fields && { method: "POST", body: new URLSearchParams(fields) }),
      headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
      redirect: "manual",
      signal: patience.signal,
    });
    if (response.type === "opaqueredirect" || response.status === 403) return { connection: "signed-out" };
    if (response.status === 404) return { connection: "no-access" };
    if (response.headers.get("Content-Type") === "application/json") return { connection: "online", answer: await response.json() };
    if (response.status === 507) return { connection: "disk-full" };
    // A gateway's errors mean that the server is gone; the others are about this one request.
    return { connection: response.status > 501 ? "offline" : "faulty" };
  } catch {
    return { connection: "offline" };
  } finally {
    clearTimeout(timer);
  }
}
