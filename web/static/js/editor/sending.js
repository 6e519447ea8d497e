// Sends files to the server. Not with `fetch`, which tells nothing of an upload's progress.

import { randomId } from "../api.js";
import { _ } from "../i18n.js";
import { page, url } from "../page.js";

// After a reply that was lost, sending again makes no second game.
const KEY = randomId();

/** Resolves with `{ ok, reply }`. `files` is a list of names and files. */
export function send(path, fields, files, onProgress = () => {}) {
  const tooMuch = pastLimits(files.map(([, file]) => file));
  if (tooMuch) return Promise.resolve({ ok: false, reply: { message: tooMuch } });
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value != null) form.append(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  for (const [name, file] of files) form.append("files", file, name);

  const request = new XMLHttpRequest();
  request.open("POST", url(`/api${path}`));
  request.responseType = "json";
  request.setRequestHeader("idempotency-key", KEY);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  request.upload.onload = () => onProgress(1);
  request.send(form);
  return new Promise((resolve) => {
    request.onloadend = () => {
      const { status, response } = request;
      resolve({ ok: response && status < 300, reply: response ?? { message: failure(status) } });
    };
  });
}

/** A browser would send it all before it showed the server's refusal. */
function pastLimits(files) {
  const { megabytes, files: most } = page.limits;
  if (files.length > most) return _("An upload can have at most {limit} files.", { limit: most });
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size <= megabytes * 2 ** 20) return null;
  return _("An upload can hold at most {limit} MiB.", { limit: megabytes });
}

function failure(status) {
  if (status === 413) return _("A proxy in front of the server refuses an upload of this size.");
  // A browser will not read a file that was saved again after it was chosen.
  return _(
    "The upload did not arrive. Check the connection. If you have changed a file since you chose it, choose it again.",
  );
}
