/** The camera's set-up page: its picture, what to mend, and the mats to print. */

import { get, leaveIfNotJoined, NotJoined } from "../shared/api.js";
import { element, find, mention, redraw } from "../shared/dom.js";
import { drawPicture, watch } from "./picture.js";

const PAUSE_MS = 400;

/** @param {string} text */
const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** @param {import("./picture.js").Look} look */
function status({ picture, advice, ended }) {
  if (!picture?.mat) return advice.length ? "" : "Looking for the mat…";
  const { title, cards } = picture.mat;
  const seen = `The ${title} mat is in view, with ${cards.length} ${cards.length === 1 ? "card" : "cards"}.`;
  return [seen, advice.length ? "" : "The picture is good.", ended ? "The recording has ended." : ""].join(" ");
}

for (const button of document.querySelectorAll("[data-mat]")) {
  button.addEventListener("click", async () => {
    const [game, paper] = [button.getAttribute("data-mat"), find("#paper").value];
    try {
      const href = URL.createObjectURL(await get(`/ui/camera/mat/${game}/${paper}`));
      element("a", { href, download: `${game}-mat-${paper}.pdf` }).click();
    } catch (error) {
      if (error instanceof NotJoined) leaveIfNotJoined(error);
      mention(`The mat couldn’t be made: ${error instanceof Error ? error.message : error}`);
    }
  });
}

watch(PAUSE_MS, (look) => {
  find("#offline").hidden = Boolean(look);
  if (!look) return true;
  find("#none").hidden = look.set_up;
  find("#view").hidden = !look.set_up;
  find("#view svg").toggleAttribute("hidden", !look.picture);
  if (look.picture) drawPicture(find("#view svg"), look.picture);
  const [said, told] = [status(look), [...look.advice, ...look.disagreements]];
  redraw(find("#status"), said, () => [new Text(said)]);
  redraw(find("#advice"), told, () => told.map((text) => element("li", { class: "banner" }, sentence(text))));
  return look.set_up;
});
