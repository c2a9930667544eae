/** A TV can't scroll, so its type shrinks until the answers and the board are all on the screen. */

import { find } from "../shared/dom.js";

const SMALLEST = 0.5;
const STEP = 0.05;

const isClipped = () => ["#now", "#board > :last-child"].some((part) => find(part)?.getBoundingClientRect().bottom > innerHeight);

function fit() {
  const { style } = document.documentElement;
  style.removeProperty("--fit");
  if (innerWidth <= innerHeight) return;
  for (let scale = 1 - STEP; scale >= SMALLEST && isClipped(); scale -= STEP) style.setProperty("--fit", `${scale}`);
}

for (const name of ["live", "resize"]) addEventListener(name, fit);
