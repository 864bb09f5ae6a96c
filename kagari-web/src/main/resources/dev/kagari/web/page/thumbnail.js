// Paints a small likeness of the stage for a save, and gives its pixels.

import { hasPictures } from "./scene.js";
import { toBase64 } from "./stores.js";
import { withoutEmphasis } from "./words.js";

const WIDTH = 320;
const HEIGHT = 180;

/**
 * Resolves to RGBA in base64, or to nothing at all if the browser will not give up its canvas.
 * @param {Server.Subject} subject
 */
export async function paintThumbnail({ step, scene }) {
  try {
    const [background, ...sprites] = await Promise.all([scene.background, ...scene.sprites].map(fetchPicture));
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) return "";
    pen.imageSmoothingQuality = "high";
    pen.fillStyle = "#141820";
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    if (background) paintCovering(pen, background);
    const cast = sprites.filter((sprite) => sprite !== null);
    for (const [i, sprite] of cast.entries()) paintStanding(pen, sprite, (WIDTH * (i + 0.5)) / cast.length);
    paintWords(pen, step, hasPictures(scene));
    return toBase64(pen.getImageData(0, 0, WIDTH, HEIGHT).data);
  } catch {
    return "";
  }
}

/**
 * @param {string | undefined} src
 * @returns {Promise<HTMLImageElement | null>}
 */
function fetchPicture(src) {
  return new Promise((resolve) => {
    if (!src) return resolve(null);
    const picture = new Image();
    Object.assign(picture, { src, onload: () => resolve(picture), onerror: () => resolve(null) });
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLImageElement} picture
 */
function paintCovering(pen, picture) {
  const scale = Math.max(WIDTH / picture.width, HEIGHT / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  pen.drawImage(picture, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLImageElement} picture
 * @param {number} centre
 */
function paintStanding(pen, picture, centre) {
  const height = HEIGHT * 0.88;
  const width = (picture.width * height) / picture.height;
  pen.drawImage(picture, centre - width / 2, HEIGHT - height, width, height);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Server.Moment} step
 * @param {boolean} isOverPictures
 */
function paintWords(pen, step, isOverPictures) {
  const family = getComputedStyle(document.body).getPropertyValue("--serif");
  pen.font = `${isOverPictures ? 9 : 13}px ${family}`;
  if (step.at === "choice") {
    const options = step.options.slice(0, 5);
    const pitch = isOverPictures ? 19 : 28;
    const top = isOverPictures ? HEIGHT - 8 - options.length * pitch : (HEIGHT - options.length * pitch) / 2;
    for (const [i, option] of options.entries()) paintBox(pen, wrap(pen, option, 240, 1), 32, top + i * pitch, pitch - 3);
  } else if (isOverPictures) {
    paintBox(pen, wrap(pen, step.text || "The End", 264, 2), 20, HEIGHT - 42, 34);
  } else {
    paintBox(pen, wrap(pen, step.text || "The End", 272, 7), 16, 16, HEIGHT - 32);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string[]} lines
 * @param {number} margin
 * @param {number} top
 * @param {number} height
 */
function paintBox(pen, lines, margin, top, height) {
  const leading = parseFloat(pen.font) * 1.35;
  pen.fillStyle = "rgb(10 13 20 / 80%)";
  pen.beginPath();
  pen.roundRect(margin, top, WIDTH - 2 * margin, height, 4);
  pen.fill();
  pen.fillStyle = "#f1ebe0";
  pen.textBaseline = "middle";
  for (const [i, line] of lines.entries()) pen.fillText(line, margin + 8, top + height / 2 + (i - (lines.length - 1) / 2) * leading);
}

/**
 * Breaks at a space where there is one, and anywhere in scripts that have none.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} width
 * @param {number} mostLines
 */
function wrap(pen, text, width, mostLines) {
  const lines = [""];
  for (const character of withoutEmphasis(text)) {
    const line = lines.pop() + character;
    const fits = pen.measureText(line).width <= width;
    const cut = line.includes(" ") ? line.lastIndexOf(" ") : line.length - character.length;
    if (!fits && lines.length + 1 === mostLines) return [...lines, `${line.slice(0, cut)}…`];
    lines.push(...(fits ? [line] : [line.slice(0, cut), line.slice(cut).trimStart()]));
  }
  return lines;
}
