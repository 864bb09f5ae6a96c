// A save as the pages show it.
import { el } from "./dom.js";
import { directionOf, withEmphasis } from "./words.js";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * Means the save that was shown under this name, wherever it has moved since.
 * @param {string} slot
 */
export const onCard = (slot) => ({ number: 1, text: slot });

/** @param {Server.SaveCard} card */
export function face({ label, thumbnail, problem, speaker, text, origin, time, secondsPlayed }) {
  const picture = thumbnail
    ? el("img.thumbnail", { src: `data:image/png;base64,${thumbnail}`, alt: "", width: 320, height: 180 })
    : el("span.thumbnail", {}, problem ? "Unreadable" : "No picture");
  const caption = el(
    "span.caption",
    { dir: directionOf(text) },
    speaker && el("b.speaker", {}, el("bdi", {}, speaker), " "),
    withEmphasis(text),
  );
  const date = new Date(time ?? 0);
  return [
    picture,
    el("b.label", { dir: "auto" }, label),
    problem ? el("span.problem", {}, problem) : caption,
    origin && el("span.origin", {}, origin),
    el("span.when", {}, date.getTime() > 0 && [el("time", { datetime: time }, TIME.format(date)), el("span", {}, playTime(secondsPlayed))]),
  ];
}

/** @param {string} label */
export const emptyFace = (label) => [el("span.thumbnail", {}, "Empty"), el("b.label", {}, label)];

/** @param {number} seconds */
function playTime(seconds) {
  const minutes = Math.floor(seconds / 60);
  return `Played ${minutes < 1 ? "under a minute" : minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`}`;
}
