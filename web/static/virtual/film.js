/** Shows a drawn film of the mat while the camera's own code follows it. */

import { call } from "../shared/api.js";
import { find, mention } from "../shared/dom.js";
import { drawPicture, watch } from "../camera/picture.js";

const PAUSE_MS = 120;
const FOLLOWING = "Nobody presses anything: the cards are read from these frames. Watch the displays.";
const ENDED = "The film has ended. The match is yours to go on with.";
const button = find("#watch");

button?.addEventListener("click", async () => {
  button.disabled = true;
  try {
    await call("POST", "/ui/camera/film");
    await watch(PAUSE_MS, (look) => {
      if (!look?.picture) return Boolean(look?.set_up);
      find("#film").hidden = false;
      drawPicture(find("#film svg"), look.picture);
      const [caption, text] = [find("#film small"), look.ended ? ENDED : FOLLOWING];
      if (caption.textContent !== text) caption.textContent = text;
      return !look.ended;
    });
  } catch (error) {
    mention(error instanceof Error ? error.message : "");
  } finally {
    button.disabled = false;
  }
});
