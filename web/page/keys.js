// Shares the keys and the pointer between the browser and the game.

/** With Ctrl or Cmd. All others stay the browser's, and V comes to the game as a paste. */
const GAME_COMMANDS = new Set("acosxyz");
/** The browser has to hear these too, so that it copies from a text field. */
const CLIPBOARD_COMMANDS = new Set("cx");
const MODIFIERS = new Set(["Control", "Meta", "Alt", "AltGraph", "Shift"]);
const SCREENSHOT_KEY = "F2";

/** The letter on the key or, if that is not Latin, the one that a US keyboard has there. */
function letterOf({ key, code }) {
  return (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

/** @param {KeyboardEvent} event */
function isForGame(event) {
  // Windows reports AltGr as Ctrl and Alt.
  if (event.getModifierState("AltGraph")) return true;
  if (event.altKey) return false;
  if (event.ctrlKey || event.metaKey) {
    return GAME_COMMANDS.has(letterOf(event)) && (!event.shiftKey || letterOf(event) === "z");
  }
  // Shift+Tab leads out of the page, for those who have no mouse.
  if (event.key === "Tab") return !event.shiftKey;
  return event.key === SCREENSHOT_KEY || !/^(F\d+|Browser|Audio|Media)/.test(event.key);
}

/** @param {HTMLCanvasElement} canvas */
export function shareInput(canvas) {
  const onKey = (event) => {
    if (event.target !== canvas || MODIFIERS.has(event.key)) return;
    const isCopy = (event.ctrlKey || event.metaKey) && CLIPBOARD_COMMANDS.has(letterOf(event));
    if (!isForGame(event)) event.stopPropagation();
    else if (!isCopy) event.preventDefault();
  };
  addEventListener("keydown", onKey, { capture: true });
  for (const type of ["wheel", "contextmenu"]) {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  // The middle button would start scrolling.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
}
