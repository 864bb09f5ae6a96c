// Tells a tap that is meant for a new button from one that only lands on it.

const NEAR_PX = 64;
const DOUBLE_CLICK_MS = 500;

/** A reader who taps on faster than this has not yet seen the options. */
const READING_ON_MS = 1200;

/** @typedef {{x: number, y: number, time: number}} Tap */

/** @param {MouseEvent} event */
const tapOf = (event) => ({ x: event.clientX, y: event.clientY, time: performance.now() });

/**
 * @param {MouseEvent} event
 * @param {Tap | null} last
 * @param {number} withinMs
 */
function repeats(event, last, withinMs) {
  // A click from the keyboard or a screen reader has no detail, and is always meant.
  if (!last || !event.detail) return false;
  return performance.now() - last.time < withinMs && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR_PX;
}

/** The taps with which the player reads on. */
export class ReadingTaps {
  /** @type {Tap | null} */
  #last = null;

  /** @param {MouseEvent} event */
  note(event) {
    this.#last = tapOf(event);
  }

  /**
   * Whether a tap is one more of them. They end with a pause, or when the finger moves.
   * @param {MouseEvent} event
   */
  continueWith(event) {
    const isOneMore = repeats(event, this.#last, READING_ON_MS);
    this.#last = isOneMore ? tapOf(event) : null;
    return isOneMore;
  }
}

/** Drops the second click of a double click if the first has opened or closed a sheet. */
export function stopClicksFallingThrough() {
  /** @type {(Tap & {sheet: Element | undefined}) | null} */
  let first = null;
  addEventListener(
    "click",
    (event) => {
      const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
      if (sheet !== first?.sheet && repeats(event, first, DOUBLE_CLICK_MS)) {
        event.stopPropagation();
        event.preventDefault();
      } else if (event.detail) {
        first = { ...tapOf(event), sheet };
      }
    },
    { capture: true },
  );
}
