// Backgrounds and sprites, on the stage and in the preview's small frames.

import { el } from "./dom.js";

/** @param {Server.Scene} scene */
export const hasPictures = (scene) => Boolean(scene.background || scene.sprites.length);

/**
 * Draws a scene in a holder, and keeps the pictures that are there already. Returns whether anything changed.
 * @param {HTMLElement} holder
 * @param {Server.Scene} scene
 */
export function drawScene(holder, scene) {
  const look = JSON.stringify([scene.background, scene.sprites]);
  if (holder.dataset.look === look) return false;
  holder.dataset.look = look;
  const old = [...holder.querySelectorAll("img")];
  /** @type {(kind: string, src: string) => HTMLElement} */
  const picture = (kind, src) => {
    const i = old.findIndex((img) => img.className === kind && img.getAttribute("src") === src);
    return i < 0 ? el(`img.${kind}`, { src, alt: "" }) : old.splice(i, 1)[0];
  };
  const backdrop = scene.background && picture("backdrop", scene.background);
  const sprites = scene.sprites.map((src) => picture("sprite", src));
  const cast = holder.querySelector(".cast") ?? holder.appendChild(el("div.cast"));
  for (const img of old) {
    // The old background stays beneath the new one while that fades in.
    const fadeMs = backdrop && img.className === "backdrop" ? 600 : 0;
    img.className = "leaving";
    fadeMs ? setTimeout(() => img.remove(), fadeMs) : img.remove();
  }
  if (backdrop && !backdrop.isConnected) cast.before(backdrop);
  for (const [i, sprite] of sprites.entries()) {
    if (cast.children[i] !== sprite) cast.insertBefore(sprite, cast.children[i] ?? null);
  }
  return true;
}
