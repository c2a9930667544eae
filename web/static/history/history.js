/** The history page: the list of matches, or with ?match one of them. */

import { get, leaveIfNotJoined } from "../shared/api.js";
import { element, find } from "../shared/dom.js";
import { openBackup, openExchange } from "./export_import.js";
import { drawListed } from "./match_summary.js";
import { showReplay } from "./replay.js";
import { guarded } from "../shared/bottom_sheet.js";

let oldest = 0;

/** @param {number} [before] to go on from this match */
async function list(before) {
  /** @type {{matches: import("../shared/types.js").Listed[], more: boolean, current: ?number}} */
  const { matches, more, current } = await get(before ? `/ui/history/before/${before}` : "/ui/history");
  if (!before) find("#matches").replaceChildren();
  for (const match of matches) {
    const link = element("a", { class: "panel", href: `/history?match=${match.id}` }, ...drawListed(match, match.id === current));
    find("#matches").append(element("li", {}, link));
    oldest = match.id;
  }
  find("#list").hidden = false;
  find("#none").hidden = Boolean(oldest);
  find("#earlier").hidden = !more;
}

find("#earlier").addEventListener("click", guarded(() => list(oldest)));
find("#exchange").addEventListener("click", () => openExchange(list));
find("#backup").addEventListener("click", () => openBackup(list));

const [wanted, bookmark] = ["match", "bookmark"].map((name) => Number(new URLSearchParams(location.search).get(name)));
guarded(() => (wanted ? showReplay(wanted, bookmark) : list()).catch(leaveIfNotJoined))();
