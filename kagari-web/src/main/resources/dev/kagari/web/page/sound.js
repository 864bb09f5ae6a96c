// Music, which loops until the scene changes it, and each line's voice.

const MUTED = "kagari:muted";
const music = Object.assign(new Audio(), { loop: true, volume: 0.6 });
const voice = new Audio();
let voiced = "";

try {
  music.muted = voice.muted = localStorage.getItem(MUTED) === "yes";
} catch {
  // Storage is blocked, so the sound starts on.
}
document.body.append(music, voice);

// A browser plays nothing until the player has touched the page.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => music.paused && music.hasAttribute("src") && start(music));
}

export function playSounds(scene, stepIndex) {
  if ((music.getAttribute("src") ?? undefined) !== scene.music) change(music, scene.music);
  const line = `${stepIndex} ${scene.voice}`;
  if (line !== voiced) change(voice, scene.voice);
  voiced = line;
}

/** Returns whether the sound is now on. */
export function toggleSound() {
  music.muted = voice.muted = !music.muted;
  try {
    localStorage.setItem(MUTED, music.muted ? "yes" : "no");
  } catch {
    // The choice then lasts until the page is left.
  }
  return !music.muted;
}

export const isSoundOn = () => !music.muted;

function change(audio, address) {
  audio.pause();
  if (address) {
    audio.src = address;
    start(audio);
  } else {
    audio.removeAttribute("src");
  }
}

function start(audio) {
  // A sound that is refused or cannot be decoded is no reason to stop the story.
  audio.play().catch(() => {});
}
