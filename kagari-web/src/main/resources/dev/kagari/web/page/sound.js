// Music, which loops until the scene changes it, and each line's voice.

import { recall, remember } from "./memory.js";

const music = Object.assign(new Audio(), { loop: true, volume: 0.6 });
const voice = new Audio();
let voiced = "";

music.muted = voice.muted = recall("localStorage", "muted") === "yes";
document.body.append(music, voice);

// A browser plays nothing until the player has touched the page.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => music.paused && music.hasAttribute("src") && start(music));
}

/**
 * @param {Server.Scene} scene
 * @param {number} stepIndex
 */
export function playSounds(scene, stepIndex) {
  if ((music.getAttribute("src") ?? undefined) !== scene.music) change(music, scene.music);
  const line = `${stepIndex} ${scene.voice}`;
  if (line !== voiced) change(voice, scene.voice);
  voiced = line;
}

/** Returns whether the sound is now on. */
export function toggleSound() {
  music.muted = voice.muted = !music.muted;
  remember("localStorage", "muted", music.muted ? "yes" : "");
  return !music.muted;
}

export const isSoundOn = () => !music.muted;

/**
 * @param {HTMLAudioElement} audio
 * @param {string | undefined} address
 */
function change(audio, address) {
  audio.pause();
  if (address) {
    audio.src = address;
    start(audio);
  } else {
    audio.removeAttribute("src");
  }
}

/** @param {HTMLAudioElement} audio */
function start(audio) {
  // A sound that is refused or cannot be decoded is no reason to stop the story.
  audio.play().catch(() => {});
}
