// Short messages that stand above the page, and those only for a screen reader.

import { _ } from "./i18n.js";

const TOAST_MS = 4500;
const OFFLINE_AFTER_MS = 600;

let toastTimer = null;
let offlineTimer = null;

function write(id, text) {
  document.getElementById(id).textContent = text;
}

export function toast(text) {
  write("toast", text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => write("toast", ""), TOAST_MS);
}

export const showRefusal = (refusal) => toast(refusal.message);

export function speak(text) {
  if (document.getElementById("spoken").textContent !== text) write("spoken", text);
}

/** A reconnection that takes only a moment is not worth a flash. */
export function showOffline(offline) {
  if (offline) {
    offlineTimer ??= setTimeout(
      () => write("offline", _("Offline. Reconnecting…")),
      OFFLINE_AFTER_MS,
    );
  } else if (offlineTimer) {
    clearTimeout(offlineTimer);
    offlineTimer = null;
    write("offline", "");
  }
}
