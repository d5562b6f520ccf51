// Shows the program's picture: whole, or on an upright phone as closeups, one under another.

import { element } from "./elements.js";

/** @import {Area, Layout} from "./types.js" */

const WIDTH = 640;
const HEIGHT = 480;
const NARROWEST_CLOSEUP = 380; // about a board; a narrower one is not enlarged to fill the screen
const TALLEST_CLOSEUP = 0.62; // of the window's height; the dock needs the rest
const FIGURE_COPIES = 2;
const OVERSCAN = 0.025; // of the monitor's width and height, on each side
const MOST_COPIES = 4; // of a pixel, each way; beyond that, only the cost grows

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/** @param {HTMLCanvasElement} canvas */
export function areaOf(canvas) {
  return /** @type {Area} */ ((canvas.dataset.area ?? "").split(",").map(Number));
}

/**
 * Enlarging the whole picture takes most of a frame where there is no graphics card.
 * @param {Uint8Array | undefined} before
 * @param {Uint8Array} after
 * @returns {Area}
 */
function changedArea(before, after) {
  if (!before) return [0, 0, WIDTH, HEIGHT];
  const [old, now] = [new Uint32Array(before.buffer), new Uint32Array(after.buffer)]; // four pixels at a time
  let [left, top, right, bottom] = [WIDTH, HEIGHT, 0, 0];
  for (let n = 0; n < now.length; n++) {
    if (old[n] === now[n]) continue;
    const x = (4 * n) % WIDTH;
    left = Math.min(left, x);
    right = Math.max(right, x + 4);
    bottom = Math.floor((4 * n) / WIDTH) + 1;
    top = Math.min(top, bottom - 1);
  }
  return [left, top, right - left, bottom - top];
}

export class Picture {
  #holder = element("picture");
  #source = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  #figure = /** @type {HTMLCanvasElement} */ (element("figure"));
  #fittedWidth = 0;
  #image = new ImageData(WIDTH, HEIGHT);
  #colours = new Uint32Array(256);
  /** @type {number[]} */
  #palette = [];
  /** @type {HTMLCanvasElement[]} */
  #canvases = [];
  /** @type {Layout | undefined} */
  #layout;
  /** @type {Uint8Array | undefined} */
  #shown;

  constructor() {
    const fit = () => {
      this.#arrange();
      this.#copy();
    };
    // Zooming, and turning a phone, both count as resizing. Folding the text changes the monitor alone.
    addEventListener("resize", fit);
    new ResizeObserver(([{ target }]) => {
      if (target.clientWidth !== this.#fittedWidth) requestAnimationFrame(fit);
    }).observe(element("monitor"));
    this.#keepWhole(this.#source);
    this.#keepWhole(this.#figure);
  }

  /**
   * A browser that is short of memory wipes a canvas, and only what changes would be drawn again.
   * @param {HTMLCanvasElement} canvas
   */
  #keepWhole(canvas) {
    canvas.addEventListener("contextrestored", () => {
      contextOf(this.#source).putImageData(this.#image, 0, 0);
      this.#copy();
    });
    return canvas;
  }

  /** @param {Area | []} area The part that the dock shows beside its remarks, if any. */
  setFigure(area) {
    this.#figure.hidden = !area.length;
    if (!area.length) return;
    this.#figure.dataset.area = area.join();
    Object.assign(this.#figure, { width: area[2] * FIGURE_COPIES, height: area[3] * FIGURE_COPIES });
    this.#copy();
  }

  /** @param {number[]} palette Each as 0xRRGGBB. */
  setPalette(palette) {
    const bytes = new Uint8Array(this.#colours.buffer);
    palette.forEach((rgb, n) => bytes.set([rgb >> 16, (rgb >> 8) & 255, rgb & 255, 255], 4 * n));
    this.#palette = palette;
    this.#shown = undefined;
    this.#paintBorder();
  }

  /** @param {Layout} layout */
  setLayout(layout) {
    this.#layout = layout;
    this.#shown = undefined;
    this.#arrange();
    this.#paintBorder();
  }

  /** @param {Uint8Array} pixels A colour number for each. */
  draw(pixels) {
    const [left, top, width, height] = changedArea(this.#shown, pixels);
    this.#shown = pixels;
    if (height < 1) return;
    const target = new Uint32Array(this.#image.data.buffer);
    const colours = this.#colours;
    for (let n = top * WIDTH; n < (top + height) * WIDTH; n++) target[n] = colours[pixels[n]];
    contextOf(this.#source).putImageData(this.#image, 0, 0, left, top, width, height);
    this.#copy([left, top, width, height]);
  }

  #paintBorder() {
    const rgb = this.#palette[this.#layout?.border ?? 0] ?? 0;
    this.#holder.style.background = `#${rgb.toString(16).padStart(6, "0")}`;
  }

  #arrange() {
    if (!this.#layout) return;
    const { whole, closeups, border } = this.#layout;
    const monitor = (this.#fittedWidth = element("monitor").clientWidth);
    const stacked = monitor < WIDTH && matchMedia("(orientation: portrait)").matches;
    const areas = stacked ? closeups : [whole];
    // The border keeps the monitor 4:3. Closeups need all the width, so they have it only above and below.
    const rim = border === null ? 0 : monitor * OVERSCAN;
    const room = stacked ? monitor : monitor - 2 * rim;
    this.#holder.style.paddingBlock = `${(rim * 3) / 4}px`;
    // The whole is always 4:3, so a DOS screen's pixels are taller than they are wide.
    const tallness = (whole[2] * 3) / 4 / whole[3];
    const tallest = stacked ? document.documentElement.clientHeight * TALLEST_CLOSEUP : Infinity;
    for (const spare of this.#canvases.splice(areas.length)) spare.remove();
    areas.forEach((area, n) => {
      const canvas = (this.#canvases[n] ??= this.#holder.appendChild(this.#keepWhole(document.createElement("canvas"))));
      const scale = Math.min(room / Math.max(area[2], NARROWEST_CLOSEUP), tallest / (area[3] * tallness));
      if (!n) element("dock").style.setProperty("--chief", `${area[3] * scale * tallness + (rim * 3) / 2}px`);
      canvas.dataset.area = area.join();
      canvas.style.width = `${area[2] * scale}px`;
      canvas.style.height = `${area[3] * scale * tallness}px`;
      // Each pixel is repeated a whole number of times, and the browser shrinks that a little to fit.
      // Strokes then keep an even weight, and an edge is soft for one device pixel at most.
      const copies = (/** @type {number} */ zoom) => Math.min(MOST_COPIES, Math.ceil(zoom * devicePixelRatio - 0.01));
      canvas.width = area[2] * copies(scale);
      canvas.height = area[3] * copies(scale * tallness);
    });
  }

  /** @param {Area} changed */
  #copy([left, top, width, height] = [0, 0, WIDTH, HEIGHT]) {
    for (const canvas of this.#figure.hidden ? this.#canvases : [...this.#canvases, this.#figure]) {
      const [x, y, across, down] = areaOf(canvas);
      if (left >= x + across || top >= y + down || left + width <= x || top + height <= y) continue;
      const context = contextOf(canvas);
      context.imageSmoothingEnabled = false;
      context.setTransform(canvas.width / across, 0, 0, canvas.height / down, 0, 0);
      context.drawImage(this.#source, left, top, width, height, left - x, top - y, width, height);
    }
  }
}
