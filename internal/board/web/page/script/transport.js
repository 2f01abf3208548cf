// Carries a call to the server. The static site has a file of this name that carries it to a worker instead.

/** The code of a call that got no answer at all. */
export const unreachable = "offline";

/** @type {import("./types.js").Send} */
export async function send(name, request, signal) {
  const headers = { "Content-Type": "application/json" };
  // A save outlives the page.
  const keepalive = name.endsWith("save");
  const response = await fetch(`api/${name}`, { method: "POST", headers, body: request, signal, keepalive });
  return { ok: response.ok, body: await response.text() };
}
