/** The camera's newest frame, with the mat, its marks and each card outlined. */

import { NotJoined, get, leaveIfNotJoined } from "../shared/api.js";
import { shape } from "../shared/dom.js";

/** @typedef {number[][]} Outline */
/** @typedef {{title: string, outline: Outline, marks: {seen: boolean, outline: Outline}[], cards: {name: string, outline: Outline}[]}} Mat */
/** @typedef {{image: string, width: number, height: number, mat: ?Mat}} Picture */
/** @typedef {{set_up: boolean, ended: boolean, advice: string[], disagreements: string[], picture: ?Picture}} Look */

/**
 * Asks for one frame after another, while the page shows.
 * @param {number} pauseMs
 * @param {(look: ?Look) => boolean} show gets null while the table doesn't answer, and says whether to go on
 */
export async function watch(pauseMs, show) {
  /** @param {unknown} error */
  const failed = (error) => (error instanceof NotJoined ? leaveIfNotJoined(error) : null);
  while (document.hidden || show(await get("/ui/camera").catch(failed))) await new Promise((wake) => setTimeout(wake, pauseMs));
}

/** @param {Element} svg @param {Picture} picture */
export function drawPicture(svg, { image, width, height, mat }) {
  // The image is kept, since a new one would flicker.
  if (!svg.firstChild) svg.append(shape("image", {}), shape("g", {}));
  const [frame, outlines] = svg.children;
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const [name, value] of Object.entries({ href: image, width, height })) frame.setAttribute(name, `${value}`);
  outlines.setAttribute("font-size", `${height / 42}`);
  outlines.replaceChildren(...(mat ? drawMat(mat) : []));
}

/** @param {Mat} mat */
function drawMat({ outline, marks, cards }) {
  /** @param {Outline} points @param {string} kind */
  const polygon = (points, kind) => shape("polygon", { points: points.join(" "), class: kind });
  /** @param {Outline} points @param {number} axis */
  const middle = (points, axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [
    polygon(outline, "mat"),
    ...marks.map((mark) => polygon(mark.outline, mark.seen ? "mat" : "unseen")),
    ...cards.map((card) => polygon(card.outline, "read")),
    ...cards.map((card) => shape("text", { x: middle(card.outline, 0), y: middle(card.outline, 1) }, card.name)),
  ];
}
