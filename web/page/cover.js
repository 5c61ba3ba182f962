// The card that covers the game while it loads, and after it has stopped.

import { recall, remember } from "./storage.js";

const WARNED = "flash-warning-1";

const element = (id) => document.getElementById(id);

let hasStopped = false;
let wasAsked = false;
let isCalmChosen = false;

export const isStopped = () => hasStopped;
/** Whether the player has just answered the warning with Calm. */
export const choseCalm = () => isCalmChosen;
/** Whether the system or the address asks for it. */
export const prefersCalm = () =>
  matchMedia("(prefers-reduced-motion: reduce)").matches ||
  ["", "1", "true"].includes(new URLSearchParams(location.search).get("calm"));

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  document.querySelector("progress").value = share;
}

/** Waits for an answer, on the first visit that could have flashes. */
export async function warnOfFlashes() {
  // Calm lives on in the settings, unless there was no room for them.
  const isAnswered = recall(WARNED) === "flashes" || (recall(WARNED) && recall("settings.toml"));
  if (prefersCalm() || isAnswered) return;
  element("warning").hidden = false;
  element("calm").focus();
  isCalmChosen = await new Promise((answer) => {
    element("calm").onclick = () => answer(true);
    element("flashes").onclick = () => answer(false);
  });
  element("warning").hidden = true;
  wasAsked = true;
}

/** Uncovers the game, which has by now taken the answer to the warning. */
export function showGame() {
  if (hasStopped) return;
  if (wasAsked) remember(WARNED, isCalmChosen ? "calm" : "flashes");
  element("cover").hidden = true;
  document.querySelector("canvas").focus();
  performance.mark("first frame");
}

/**
 * Covers the game for good. The first reason stays, since the others follow from it.
 * @param {string} message
 */
export function stop(message, canRetry = true) {
  if (hasStopped) return;
  hasStopped = true;
  element("message").textContent = message;
  element("warning").hidden = document.querySelector("progress").hidden = true;
  element("cover").hidden = false;
  element("reload").hidden = !canRetry;
  element("reload").onclick = () => location.reload();
  if (document.fullscreenElement) document.exitFullscreen();
}
