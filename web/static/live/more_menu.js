/** The More sheet: other views and pages, ending a match, bookmarks, and inviting another phone. */

import { actionButtons, send, table } from "./actions.js";
import { BASE, call } from "../shared/api.js";
import { allowAwake, awakeAllowed } from "../shared/keep_awake.js";
import { SEATS, element, find, quoted, toggle } from "../shared/dom.js";
import { carefulButton, form, textField } from "../shared/forms.js";
import { openSetup } from "./new_match.js";
import { guarded, openSheet, openWhenFetched } from "../shared/bottom_sheet.js";
import { viewButtons } from "./layouts.js";

export function openMore() {
  const { view, resumable } = table.live ?? {};
  if (!view) return;
  const endings = [
    ...SEATS.map((seat) => ({ label: `${view.seats[seat].name} concedes`, commands: [`${seat} concede`] })),
    { label: "Agree a draw", commands: ["agree draw"] },
  ];
  const bookmark = form(
    ({ note }) => send([note.trim() ? `bookmark note=${quoted(note)}` : "bookmark"]),
    textField("note", "Bookmark this moment", { maxlength: 400, placeholder: "A note for the designer" }),
    element("button", {}, "Bookmark"),
  );
  bookmark.className = "inline";
  const awake = toggle("awake", "Keep the screen on", awakeAllowed());
  awake.toggleAttribute("data-no-ask");
  awake.addEventListener("change", () => allowAwake(!awakeAllowed()));
  /** @type {HTMLTemplateElement} */
  const links = find("#links");
  openSheet(
    "More",
    links.content.cloneNode(true),
    element("small", {}, "Show on this phone"),
    viewButtons(view),
    awake,
    bookmark,
    !view.winner && element("details", {}, element("summary", {}, "Concede or draw"), actionButtons(endings)),
    table.night?.formButton() || null,
    resumable && actionButtons([{ label: "Resume the earlier match", commands: ["resume"] }]),
    element("div", { class: "pair" }, element("button", { click: () => guarded(invite)("GET") }, "Join code"), element("button", { class: "primary", click: openSetup }, "New match")),
  );
}

/** @param {"GET" | "POST"} method POST changes the code */
const invite = (method) => openWhenFetched(call(method, "/ui/invitation"), drawInvitation);

/** @param {{address: string, code: string, svg: string, fixed: boolean}} invitation */
function drawInvitation({ address, code, svg, fixed }) {
  openSheet(
    `Join code ${code}`,
    element("img", { class: "qr", src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "A QR code that joins this table" }),
    element("p", {}, `Scan it, or go to ${address} and enter the code.`),
    !fixed && element("small", {}, "With a new code, every other phone must join again."),
    !fixed && carefulButton("Change the code", () => invite("POST")),
    !BASE && element("a", { class: "button", href: "/night" }, "More tables"),
  );
}
