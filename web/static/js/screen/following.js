// Which group the screen shows. The organizer's screen and the projector link follow the table,
// and a player's own follows the player.

import { page, url } from "../page.js";
import { watch } from "../socket.js";

/** A result gives way sooner to a match that is already running. */
const SHORTEST_RESULT_SECONDS = 8;

const withKey = (...parts) => [...parts, page.key].filter(Boolean).join(":");
const seconds = () => performance.now() / 1000;

/** Call `show` with `{ group, state, table }` whenever one changes, or in the end `{ refusal }`. */
export function follow(show) {
  let { group, pinned } = page;
  let state = null;
  let table = null;
  let finishedAt = null;
  let unwatchGroup = null;
  let unwatchTable = null;

  function watchGroup() {
    unwatchGroup?.();
    state = finishedAt = null;
    unwatchGroup = group ? watch(withKey("screen", group), onGroup, onGroupRefused) : null;
  }

  /** A group can be gone by the time that a lost connection is back. Its table is still there. */
  function onGroupRefused(refusal) {
    if (!page.event || refusal.code !== "not_found") return stop(refusal);
    if (table?.group === group) table.group = null;
    turnTo(null);
  }

  function onGroup(next) {
    state = next;
    if (state.result) finishedAt ??= seconds();
    update();
  }

  function onTable(next) {
    table = next;
    update();
  }

  function update() {
    if (!moveOn() && (state || !group) && (table || !page.event)) show({ group, state, table });
  }

  /** Whether it has begun to watch another group. */
  function moveOn() {
    if (group && !state) return false;
    const next = wanted();
    if (next === group) return false;
    turnTo(next);
    return true;
  }

  function turnTo(next) {
    group = next;
    pinned = false;
    history.replaceState(null, "", addressOf(group) + location.search);
    watchGroup();
    if (!group) update();
  }

  function wanted() {
    const next = page.event ? (table?.group ?? null) : state.next;
    if (state?.result) return seconds() - finishedAt < resultSeconds(next) ? group : next;
    if (!table) return next ?? group;
    if (state?.phase === "playing") return !pinned && deserted(state) ? (next ?? group) : group;
    return pinned && state.phase === "waiting" ? group : next;
  }

  function resultSeconds(next) {
    if (!next || next === group) return table?.code ? page.idleResultSeconds : Infinity;
    return table?.started ? SHORTEST_RESULT_SECONDS : page.resultSeconds;
  }

  function stop(refusal) {
    clearInterval(timer);
    unwatchGroup?.();
    unwatchTable?.();
    show({ refusal });
  }

  const timer = setInterval(() => state?.result && moveOn(), 500);
  if (page.event) {
    // A match goes on to its end though its event is deleted.
    const onRefusal = (refusal) =>
      refusal.code === "not_found" ? onTable({ status: "deleted", group: null }) : stop(refusal);
    unwatchTable = watch(withKey("table-screen", page.event, page.number), onTable, onRefusal);
  }
  watchGroup();
}

const deserted = ({ seats }) =>
  seats.some(({ away }) => away) && seats.every(({ away, bot }) => away || bot);

/** The address at which a reload shows the same. */
const addressOf = (group) =>
  url(page.event ? `/events/${page.event}/tables/${page.number}/screen` : `/g/${group}/screen`);
