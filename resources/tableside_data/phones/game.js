// The page's one way to the game: news comes in, and moves go out, each exactly once.

import { byId, settle, toast } from "./dom.js";
import { draftFor, keep, keepDraft, kept, randomKey } from "./kept.js";
import { request, sentAway, sleep } from "./requests.js";

/** What the page is showing, for which alone the server works anything out. */
export const showing = { tab: /** @type {Tab} */ ("play"), sessions: 1 };

/** The question that is on the page. Every move names it. */
let question = "";
let waiting = new AbortController();

/** @param {Partial<typeof showing>} changes */
export function show(changes) {
  Object.assign(showing, changes);
  waiting.abort();
}

/** @param {(state: State | Closed) => void} draw */
export async function follow(draw) {
  let since = "";
  let failures = 0;
  for (;;) {
    waiting = new AbortController();
    const path = `state?tab=${showing.tab}&sessions=${showing.sessions}&since=${since}`;
    const reply = await request(path, { seconds: since ? 13 : 4, stop: waiting });
    if (reply?.status === 403) await sentAway();
    failures = reply && reply.status < 300 ? 0 : failures + 1;
    byId("lost").hidden = failures < 3;
    if (reply?.status === 200) {
      const state = JSON.parse(reply.text);
      [since, question] = [reply.tag, state.question ?? ""];
      draw(state);
    } else if (failures) {
      since = "";
      if (failures > 1) await sleep(Math.min(1000, 100 * failures));
    }
  }
}

/**
 * One try.
 * @param {string} path @param {object} body @param {number} [seconds]
 * @returns {Promise<Reply | null>}
 */
export async function post(path, body, seconds) {
  const reply = await request(path, { body, seconds });
  if (reply?.status === 403) await sentAway();
  if (!reply || reply.status === 408 || (reply.status === 429 && path === "move")) return null;
  return reply.status === 200 ? JSON.parse(reply.text) : { refusal: reply.text };
}

/** @param {object} move */
async function deliver(move) {
  for (;;) {
    const reply = await post("move", move);
    if (reply) return reply;
    await sleep(400);
  }
}

/** @typedef {{move: Move & {id: string, question: string}, draft: string}} Unsent */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Unsent[]} */
let unsent = kept("unsent") ?? [];
/** The latest of this phone's answers, to fill in again when they are taken back. @type {Unsent[]} */
const answered = [];

/** Makes it a draft again, and tells the page. @param {Unsent} one @param {Filled} changes */
function restore({ draft, move }, changes = {}) {
  if (!draft) return;
  keepDraft(draft, { ...move.filled, side_action: "", ...changes });
  dispatchEvent(new Event("restored"));
}

/** What was written in the same draft afterwards must not be written over. @param {Unsent} one */
function withWordsSince({ draft, move }) {
  const since = draftFor(draft)?.text;
  return since ? { text: `${move.filled?.text ?? ""}\n\n${since}`.trim() } : {};
}

/** In order, and again after a reload, until the server has replied. @param {Unsent} one */
function enqueue(one) {
  const sending = queue.then(async () => {
    const reply = await deliver(one.move);
    if (reply.refusal) restore(one);
    else if (one.move.do === "take_back") {
      const last = answered.pop();
      if (last) restore(last, { dice: "", ...withWordsSince(last) });
    } else if (!reply.form) answered.push(one);
    unsent = unsent.filter((other) => other !== one);
    keep("unsent", unsent);
    toast(reply.refusal ?? "");
    return reply;
  });
  queue = sending;
  return sending;
}
for (const one of unsent) enqueue(one);

/**
 * @param {Move} move
 * @param {{draft?: string, repeats?: boolean}} how The name of the draft that it was filled in on;
 * and whether a second tap is meant, as on a plus.
 */
export function send(move, { draft = "", repeats = false } = {}) {
  if (!repeats) settle();
  const one = { move: { ...move, id: randomKey(), question }, draft };
  unsent.push(one);
  keep("unsent", unsent);
  if (draft) keepDraft(draft, null);
  return enqueue(one);
}

/** It waits behind nothing, and the phone keeps no trace of it. */
export async function pause() {
  settle();
  const { refusal } = await deliver({ do: "pause", id: randomKey() });
  if (refusal) toast(refusal);
}

/** @param {Filled} filled @param {Handle} step Empty for the open question. */
export const preview = (filled, step) => post("preview", { question, step, filled });
