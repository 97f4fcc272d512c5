// A seat's page, and the GM's: they differ only in what the server gives them.

import { button, byId, h, redraw, settle } from "./dom.js";
import { commands } from "./draw/commands.js";
import { begin, closeEdit, resumeEdit } from "./draw/edits.js";
import { formCard } from "./draw/form.js";
import { showPause } from "./draw/pause.js";
import { prepared } from "./draw/prepared.js";
import { stage, watched } from "./draw/question.js";
import { heading, scene, tick, timeless } from "./draw/scene.js";
import { seats, sheets } from "./draw/sheets.js";
import { story } from "./draw/story.js";
import { emblem } from "./draw/things.js";
import { follow, pause, send, show, showing } from "./game.js";

/** @type {Tab[]} */
const TABS = ["play", "sheets", "story", "commands", "scenes"];
const find = /** @type {HTMLInputElement} */ (byId("find"));

/** @type {State | null} */
let shown = null;
let answers = 0;

/** @param {Tab} tab */
function turnTo(tab) {
  show({ tab });
  if (shown) drawParts(shown);
  scrollTo(0, tab === "story" ? document.body.scrollHeight : 0);
}

/** @param {State} state */
function dress({ style, view: { backdrop } }) {
  const root = document.documentElement.style;
  for (const [name, value] of Object.entries(style)) {
    root.setProperty(`--${name}`, name === "lettering" && value ? JSON.stringify(value) : value);
  }
  const { picture, emblem: id } = backdrop;
  const src = picture ? `pictures/${picture}` : `backdrops/${id}.svg`;
  redraw(byId("backdrop"), src, () => Object.assign(h("img", { src }), { alt: "" }));
}

/** @param {State} state */
function drawBar({ runs, seat, form, may_take_back }) {
  const { tab } = showing;
  /** @param {string} label @param {string} icon @param {() => unknown} act */
  const item = (label, icon, act, more = {}) => button(more, act, emblem(icon), label);
  /** @param {Tab} id @param {string} label @param {string} icon */
  const page = (id, label, icon, kind = "") =>
    item(label, icon, () => turnTo(id), { class: kind, "aria-current": tab === id && "page" });
  const calling = form !== null && tab !== "play" && (!runs || form.prompt.secret);
  byId("bar").hidden = false;
  redraw(byId("bar"), [tab, runs, seat, calling, may_take_back], () => [
    ...(seat || runs
      ? [
          item("Take back", "anticlockwise-rotation", () => send({ do: "take_back" }), {
            disabled: !may_take_back,
          }),
          page("play", calling ? "Your go" : "Play", "meeple", calling ? "calling" : ""),
          runs
            ? page("scenes", "Scenes", "theater-curtains")
            : item("Roll", "rolling-dices", freeRoll),
          page("sheets", runs ? "Sheets" : "Sheet", "scroll-unfurled"),
          page("story", "Story", "open-book"),
        ]
      : []),
    runs && page("commands", "Do", "magnifying-glass"),
    item("Pause", "pause-button", pause, { class: "urgent" }),
  ]);
}

function freeRoll() {
  turnTo("play");
  if (shown) begin(shown, "free_roll");
}

/** @param {State} state */
function drawQuestion(state) {
  const { form, prompt, working, offer } = state;
  const part = byId("question");
  const was = part.querySelector(".mine");
  // The same question may be asked twice running, and then starts afresh.
  if (was?.matches(".sending") && part.dataset.at !== state.question) answers += 1;
  const shows = [form ? [form, offer, answers] : [prompt, working], state.honours, state.recap];
  const drawn = redraw(part, shows, () =>
    h("div", "stack", stage(state), form ? formCard(state, form) : watched(state)),
  );
  const purpose = `${form?.purpose} ${answers}`;
  if (drawn && form && purpose !== part.dataset.purpose) {
    const card = part.querySelector(".mine");
    if (was && card) settle(card);
    else if (state.seat && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    if (showing.tab === "play") scrollTo(0, 0);
  }
  Object.assign(part.dataset, { purpose, at: state.question });
  const { title } = form?.prompt ?? prompt;
  redraw(byId("spoken"), title, () => [working?.verdict && `${working.headline}. `, title]);
}

/** @param {State} state */
function drawParts(state) {
  const playing = state.runs || state.seat !== "";
  const { view, sheets: all, story: told } = state;
  redraw(byId("heading"), [view.title, view.subtitle, view.pools], () => heading(view));
  redraw(byId("only"), playing || [view.panels, state.taken], () => !playing && seats(state));
  for (const tab of TABS) byId(tab).hidden = !playing || tab !== showing.tab;
  drawBar(state);
  drawQuestion(state);
  if (showing.tab === "play") {
    redraw(
      byId("scene"),
      [timeless(view), state.seat, state.latest, state.notes, state.prompt.who],
      () => scene(state),
    );
    tick(view);
  }
  if (all) redraw(byId("sheets"), [all, state.seat], () => sheets(state, all));
  const { scenes } = state;
  if (scenes) redraw(byId("scenes"), scenes, () => prepared(scenes));
  if (told) {
    const atEnd = scrollY + innerHeight > document.body.scrollHeight - 80;
    const drawn = redraw(byId("story"), [told, state.campaign], () => story(state, told));
    if (drawn && atEnd && showing.tab === "story") scrollTo(0, document.body.scrollHeight);
  }
  if (state.commands) {
    const shows = [state.commands, state.question, find.value];
    redraw(byId("found"), shows, () => commands(state, find.value, backToPlay));
  }
}

function backToPlay() {
  find.value = "";
  turnTo("play");
}

/** @param {string} why */
function drawClosed(why) {
  for (const id of [
    "heading",
    "question",
    "scene",
    "scenes",
    "sheets",
    "story",
    "found",
    "spoken",
  ]) {
    redraw(byId(id), null, () => null);
  }
  for (const id of [...TABS, "bar"]) byId(id).hidden = true;
  redraw(byId("only"), why, () => h("div", "alone", h("h1", "", "Tableside"), h("p", "", why)));
}

addEventListener("restored", () => {
  if (!shown || byId("question").querySelector(".sending")) return; // that card still holds it
  answers += 1;
  drawParts(shown);
});
find.addEventListener("input", () => shown && drawParts(shown));

follow((news) => {
  const [before, state] = [shown, "closed" in news ? null : news];
  shown = state;
  if (state?.campaign !== before?.campaign || state?.seat !== before?.seat) {
    closeEdit();
    if (showing.tab !== "play") show({ tab: "play" });
    resumeEdit(() => shown, turnTo);
  }
  showPause(state);
  if ("closed" in news) return drawClosed(news.closed);
  dress(news);
  drawParts(news);
});
