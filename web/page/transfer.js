// Moves files and text into and out of the page: drops, the clipboard, uploads and downloads.

import { complain, paste, receive } from "./inbox.js";

const DOWNLOAD_LIFE_MS = 60_000;

/** The text last copied, which is pasted if the browser lets no page read the clipboard. */
let lastCopied;

export function listenForTransfers() {
  addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["drop", "paste"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      const data = event.dataTransfer ?? event.clipboardData;
      const text = data.getData("text/plain");
      if (data.files.length > 0) receive(data.files[0]);
      else if (text) paste(text);
    });
  }
}

export function askForFile() {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files[0] && receive(input.files[0]);
  input.click();
}

/** @param {Uint8Array} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}

export async function copy(text) {
  lastCopied = text;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is not served over HTTPS has no clipboard.
    prompt("The browser keeps the clipboard from this page. Copy it from here:", text);
  }
}

/** Reads the clipboard for a Paste button. A paste by keyboard brings its text in the event. */
export async function askToPaste() {
  const text = (await navigator.clipboard?.readText().catch(() => undefined)) ?? lastCopied;
  if (text) paste(text);
  else complain("There is no text on the clipboard, or the browser keeps it from this page.");
}
