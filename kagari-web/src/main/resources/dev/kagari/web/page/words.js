// The story's text on the page: a few plain kinds of emphasis, and the direction in which it runs.
import { el } from "./dom.js";

const EMPHASIS = /<(i|b|u|em|strong)>(.*?)<\/\1>/is;
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;

/**
 * Only a bare pair of these tags counts. All other markup stays text.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function withEmphasis(text) {
  const parts = text.split(EMPHASIS);
  return parts.flatMap((part, i) =>
    i % 3 === 0 ? [part] : i % 3 === 1 ? /** @type {(Node | string)[]} */ ([el(part, {}, withEmphasis(parts[i + 1]))]) : [],
  );
}

/** @param {string} text */
export const withoutEmphasis = (text) => el("span", {}, withEmphasis(text)).textContent ?? "";

/**
 * A line that mixes scripts, as one with a player's name in it does, runs as most words around it do.
 * @param {string} text
 * @param {string[]} around other text of the story
 */
export function directionOf(text, around = []) {
  const own = wordsOf(text);
  const words = new Set(own.map(isRightToLeft)).size === 1 ? own : [...own, ...around.flatMap(wordsOf)];
  return 2 * words.filter(isRightToLeft).length > words.length ? "rtl" : "ltr";
}

/**
 * @param {string} text
 * @param {string[]} [around]
 */
export const prose = (text, around) => el("span", { dir: directionOf(text, around) }, withEmphasis(text));

/**
 * A step as running text.
 * @param {{speaker?: string, text: string, reply?: string}} step
 * @param {string[]} [around]
 */
export function passage({ speaker, text, reply }, around) {
  return el(
    "span.passage",
    { dir: directionOf(text || (reply ?? ""), around) },
    speaker && el("b.speaker", {}, el("bdi", {}, speaker), " "),
    withEmphasis(text),
    // An answer is the player's own text, and a choice has no text of its own.
    reply !== undefined && el("span.reply", {}, text ? el("bdi", {}, reply || "(nothing)") : withEmphasis(reply)),
  );
}

/** @param {Server.Moment[]} steps */
export const textsOf = (steps) => steps.flatMap((step) => [step.text, ...step.options]);

/** @param {string} text */
const wordsOf = (text) => withoutEmphasis(text).match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];

/** @param {string} word */
const isRightToLeft = (word) => RIGHT_TO_LEFT.test(word);
