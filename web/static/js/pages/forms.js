// For pages that the server draws whole.

import "../api_forms.js";
import { askFeedback } from "../feedback.js";
import { oneAtATime } from "../taps.js";

for (const button of document.querySelectorAll("[data-feedback]")) {
  button.onclick = oneAtATime(() => askFeedback(button.dataset.feedback));
}

// Only the browser knows the reader's time zone.
const { lang } = document.documentElement;
for (const time of document.querySelectorAll("time[data-at]")) {
  const date = new Date(time.dataset.at * 1000);
  time.dateTime = date.toISOString();
  time.textContent = date.toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
}
