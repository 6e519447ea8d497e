// A page that has a display to itself: it keeps it awake, and shows controls only when stirred.

/* eslint-disable compat/compat -- Without them, there is no button, and a video keeps it awake. */

import { h, render } from "../dom.js";
import { _ } from "../i18n.js";
import { icon } from "../icons.js";

const STIRRED_MS = 2500;

export function takeOverDisplay() {
  let calming = null;
  const stir = () => {
    document.body.classList.add("stirred");
    clearTimeout(calming);
    calming = setTimeout(() => document.body.classList.remove("stirred"), STIRRED_MS);
  };
  // A browser also reports a move when the page changes under a pointer that lies still.
  addEventListener("pointermove", (event) => (event.movementX || event.movementY) && stir());
  addEventListener("pointerdown", stir);
  addEventListener("keydown", stir);
  document.addEventListener("fullscreenchange", drawFullscreenButton);
  document.addEventListener("visibilitychange", stayAwake);
  drawFullscreenButton();
  stayAwake();
}

function drawFullscreenButton() {
  const full = document.fullscreenElement;
  const onclick = () =>
    full ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const label = full ? _("Leave full screen") : _("Full screen");
  render(
    document.getElementById("fullscreen"),
    document.fullscreenEnabled && h("button", { onclick }, icon("screen"), label),
  );
}

/** The lock is lost whenever the page is hidden. */
async function stayAwake() {
  if (document.hidden) return;
  try {
    await navigator.wakeLock.request("screen");
  } catch {
    playBlankVideo();
  }
}

/** Plain http has no wake lock, but a browser holds one itself while a large video plays. */
function playBlankVideo() {
  let video = document.querySelector(".wall-video");
  if (!video) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const paint = canvas.getContext("2d");
    video = Object.assign(document.createElement("video"), {
      className: "wall-video",
      muted: true,
      playsInline: true,
      srcObject: canvas.captureStream(),
    });
    video.setAttribute("aria-hidden", "true");
    document.body.append(video);
    // A stream has a frame only when its canvas is drawn on.
    setInterval(() => paint.fillRect(0, 0, 2, 2), 1000);
  }
  video.play().catch(() => {
    // The browser has refused, and the display's own settings decide.
  });
}
