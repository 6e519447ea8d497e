// Hands each frame its part of an update, and sends on the commands that are given in it.

import { serverTime, url } from "../page.js";
import { send } from "./connection.js";

let latest = null;

const frames = () => [...document.querySelectorAll("iframe")];

export function feedFrames(update) {
  latest = { ...update, at: serverTime() };
  frames().forEach(feed);
}

function feed(frame) {
  const { catalogue, pictures, match, at } = latest;
  const group = latest.frames[frame.dataset.shows];
  // While the game does not load, its last picture stays.
  if (!group) return;
  const left = group.ends_at === null ? null : group.ends_at - (serverTime() - at);
  const scene = { catalogue, pictures: url(pictures), inPerson: match.in_person };
  frame.contentWindow.postMessage({ group, left, scene }, location.origin);
}

addEventListener("message", async ({ source, data, ports }) => {
  const frame = frames().find(({ contentWindow }) => contentWindow === source);
  if (!frame) return;
  if (data === "ready") feed(frame);
  else ports[0]?.postMessage(await send(data.type, data.fields));
});
