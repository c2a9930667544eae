/** The host's list of tables: adding one, its code, and removing it. */

import { call, get } from "../shared/api.js";
import { closeSheet, guarded, object, openSheet, openWhenFetched } from "../shared/bottom_sheet.js";
import { element, find } from "../shared/dom.js";
import { carefulButton } from "../shared/forms.js";

/** @typedef {{name: string, address: string, code: string, svg: string}} Invitation */

const KINDS = { first: "this box", phones: "for phones", box: "a box" };

/** @param {Invitation} invitation */
const drawCode = ({ name, address, code, svg }) => [
  element("img", { class: "qr", src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: `A QR code that joins ${name}` }),
  element("p", { class: "address" }, `Scan it, or go to ${address} and enter `, element("b", {}, code), "."),
];

/** @param {string} name */
const removal = (name) =>
  carefulButton("Remove this table", async () => {
    const { message } = await call("DELETE", `/ui/tables?${new URLSearchParams({ name })}`);
    closeSheet();
    if (message) await object({ message });
  });

/** @param {string} name @param {Promise<Invitation[]>} [fetching] @returns {Promise<void>} */
const openTable = (name, fetching = get("/ui/tables")) =>
  openWhenFetched(fetching, (invitations) => {
    const invitation = invitations.find((each) => each.name === name);
    if (!invitation) return;
    openSheet(
      name,
      ...drawCode(invitation),
      element("a", { class: "button", href: `/t/${encodeURIComponent(name)}/#${invitation.code}` }, "Open it on this phone"),
      element("small", {}, "A new code shuts its phones out. If you remove it, its matches stay in History."),
      element("div", { class: "pair" }, carefulButton("Change the code", () => openTable(name, call("POST", `/ui/tables/code?${new URLSearchParams({ name })}`))), removal(name)),
    );
  });

/** @param {import("./types.js").Table} table */
export function drawTable({ name, kind, online, trouble, takes_pairings: follows }) {
  const status = [KINDS[kind], !online && "offline", !follows && "doesn’t follow the host"].filter(Boolean).join(", ");
  const parts = [element("b", {}, name), element("small", {}, status), trouble && element("small", { class: "error" }, trouble)];
  if (kind === "first") return element("a", { class: "button row", href: "/" }, ...parts);
  if (kind === "box" && online) return element("div", { class: "row" }, ...parts);
  const offline = () => openSheet(name, element("p", {}, "It is offline. Its matches arrive when it is back, even if you remove it."), removal(name));
  return element("button", { class: "row", click: kind === "box" ? offline : guarded(() => openTable(name)) }, ...parts);
}

export const addTable = guarded(async () => openTable((await call("POST", "/api/tables", {})).name));

export const printCodes = guarded(async () => {
  /** @type {Invitation[]} */
  const invitations = await get("/ui/tables");
  find("#codes").replaceChildren(...invitations.map((each) => element("article", {}, element("h2", {}, each.name), ...drawCode(each))));
  await Promise.all([...find("#codes").querySelectorAll("img")].map((picture) => picture.decode()));
  print();
});
