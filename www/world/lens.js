/** Which part of the picture the world view shows. A link keeps it as a box, which fits any screen. */
/** @import { Picture } from "../picture/picture.js" */
/** @import { Point, Size, Viewport } from "../picture/viewport.js" */
import { clamp, fit, toPicture, zoom } from "../picture/viewport.js";
import { frame } from "../state/view.js";

const MARGIN = 10;

/** The most pixels that a state may take. */
const CLOSEST = 200;

/** @type {(picture: Picture, size: Size) => Viewport} */
export function viewportOf(picture, size) {
  const [x, y, width, height] = frame.value.split(",").map(Number);
  if (!(Number.isFinite(x + y + width + height) && width > 0 && height > 0)) return fit(picture, size, MARGIN);
  const scale = Math.min(size.width / width, size.height / height, CLOSEST / picture.stateSize);
  return { ...size, scale, x: size.width / 2 - scale * (x + width / 2), y: size.height / 2 - scale * (y + height / 2) };
}

/** Shows a viewport, but keeps the middle of the canvas over the picture. @type {(picture: Picture, view: Viewport) => void} */
export function lookAt({ bounds }, view) {
  const [width, height] = [view.width / view.scale, view.height / view.scale];
  const middle = toPicture(view, { x: view.width / 2, y: view.height / 2 });
  const x = clamp(middle.x, bounds.x, bounds.x + bounds.width) - width / 2;
  const y = clamp(middle.y, bounds.y, bounds.y + bounds.height) - height / 2;
  frame.value = [x, y, width, height].map((number) => Number(number.toFixed(3))).join();
}

export function lookAtAll() {
  frame.value = "";
}

/** @type {(picture: Picture, view: Viewport, factor: number, pivot?: Point) => Viewport} */
export function zoomed(picture, view, factor, pivot = { x: view.width / 2, y: view.height / 2 }) {
  const scale = clamp(view.scale * factor, fit(picture, view, MARGIN).scale / 2, CLOSEST / picture.stateSize);
  return zoom(view, scale, pivot);
}
