import { _ } from "./i18n.js";
import { url } from "./page.js";

export class Refusal extends Error {
  constructor({ code, message, question, input, words }) {
    super(message);
    Object.assign(this, { code, question, input, words });
  }
}

/** The reply of an API call. Rejects with a `Refusal`, also when the server cannot be reached. */
export async function request(method, path, body) {
  let response;
  let reply;
  try {
    response = await fetch(url(`/api${path}`), {
      method,
      // If the network repeats this request, the server still carries it out once.
      headers: { "content-type": "application/json", "idempotency-key": randomId() },
      body: JSON.stringify(body),
    });
    reply = response.status === 204 ? null : await response.json();
  } catch {
    const message = _("The server cannot be reached. Check the connection and try again.");
    throw new Refusal({ code: "unavailable", message });
  }
  if (!response.ok) throw new Refusal(reply);
  return reply;
}

/** Not `crypto.randomUUID`, which plain http does not have. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
