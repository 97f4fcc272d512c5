// Picking a character, and sheets: a seat's own, or all of them for the GM.

import { button, byId, h, toast } from "../dom.js";
import { post, send } from "../game.js";
import { begin, editable } from "./edits.js";
import { entry } from "./scene.js";
import { face, panelOf, seatOf } from "./things.js";

/** @param {State} state */
export function seats({ view, taken }) {
  const choices = view.panels.map((one) =>
    button(
      { class: `option seat ${seatOf(one)}`, disabled: taken.includes(one.id) },
      () => send({ do: "sit", character: one.id }),
      face(one.face),
      h(
        "span",
        "",
        h("b", "name", one.name),
        h("small", "", taken.includes(one.id) ? "On another phone" : one.subtitle),
      ),
    ),
  );
  const none = "There are no characters yet. Make them at the keyboard, and they appear here.";
  return h(
    "section",
    "card stack",
    h("h2", "", "Who are you?"),
    choices.length ? choices : h("p", "quiet", none),
  );
}

const PHOTO_SIDE = 1024;

/** Shrunk here, so that it is quick to send and says nothing of where it was taken. */
async function sendPortrait(/** @type {File} */ file) {
  const photo = await createImageBitmap(file).catch(() => null);
  if (!photo) return toast("That file is not a picture that this phone can read.");
  const scale = Math.min(1, PHOTO_SIDE / Math.max(photo.width, photo.height));
  const [width, height] = [Math.ceil(photo.width * scale), Math.ceil(photo.height * scale)];
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(photo, 0, 0, width, height);
  const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
  const reply = await post("portrait", jpeg, 15);
  toast(reply ? (reply.refusal ?? "") : "The photo did not reach the table. Try again.");
}

/** It lies outside the sheet, which may be drawn again while the phone's camera is up. */
const picker = /** @type {HTMLInputElement} */ (byId("photo"));
picker.addEventListener("change", () => {
  if (picker.files?.[0]) sendPortrait(picker.files[0]);
  picker.value = ""; // or a second try with the same picture would be no change
});

/** @param {State} state @param {Sheet} sheet */
function sections(state, sheet) {
  return sheet.sections.map(({ title, entries, add }) =>
    h(
      "section",
      "card",
      h("h3", "", title),
      entries.map((one) => editable(state, one.edits, one.label, entry(one))),
      add && button("line good", () => begin(state, add), `+ Add to ${title}`),
    ),
  );
}

/** @param {State} state @param {Sheet} sheet */
function folded(state, sheet) {
  const panel = panelOf(state.view, sheet.id);
  const look = panel?.face ?? sheet.face;
  return h(
    "details",
    `sheet ${seatOf(panel)}`,
    h("summary", "card row", look && face(look), h("b", "name", sheet.title)),
    h("div", "stack close", sections(state, sheet)),
  );
}

/** @param {State} state @param {Sheet[]} all */
export function sheets(state, all) {
  const [own] = all;
  const panel = panelOf(state.view, state.seat);
  if (state.runs || !own || !panel) return all.map((sheet) => folded(state, sheet));
  const takePhoto = button("", () => picker.click(), "Take a photo");
  const name = h("div", "stack close", h("h2", "name", own.title), h("div", "", takePhoto));
  return [
    h("div", `card row portrait ${seatOf(panel)}`, face(panel.face), name),
    h("div", `stack ${seatOf(panel)}`, sections(state, own)),
    button("", () => send({ do: "stand" }), "Leave this seat"),
  ];
}
