// Serves dist/ as the plainest of hosts would, under a sub-path, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

export const DIST = new URL("../../dist/", import.meta.url);
const FOLDER = "/some/folder/";
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css" };
const PATIENCE_MS = 180_000;
const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

async function serve() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "?";
    const bytes = await readFile(new URL(encodeURIComponent(name), DIST)).catch(() => undefined);
    const type = TYPES[name.split(".").at(-1)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "Content-Type": type, "Content-Length": bytes?.length ?? 0 });
    response.end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return server;
}

export async function openSite() {
  const server = await serve();
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const home = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return {
    home,
    /** Returns a new visitor, with storage of their own. `options` are those of Playwright's contexts. */
    async visitor(options = {}) {
      const context = await browser.newContext({
        viewport: { width: 640, height: 400 },
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      return new Visitor(await context.newPage(), home);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export class Visitor {
  /** Errors in the console, and requests to other sites. */
  faults = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page, home) {
    Object.assign(this, { page, home });
    page.on("console", (line) => {
      if (line.type() === "error" || /GL_INVALID|WebGL:/.test(line.text())) this.faults.push(line.text());
    });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(new URL(home).origin)) this.faults.push(request.url());
    });
  }

  /** Goes to an address, keeps the flashes if asked, and waits for the game. */
  async open(address) {
    await this.page.goto(new URL(address, this.home).href);
    await this.page.locator("#warning:visible, progress[value]").first().waitFor({ state: "attached" });
    if (await this.page.isVisible("#warning")) await this.page.click("#flashes");
    return this.started();
  }

  async started() {
    await this.page.locator("#cover[hidden], #message:not(:empty)").first().waitFor({ state: "attached" });
    assert.equal(await this.page.textContent("#message"), "", this.faults.join("\n"));
    return this.report();
  }

  async reload() {
    await this.page.reload();
    return this.started();
  }

  report() {
    return this.page.evaluate(() => window.thunderhead.report());
  }

  /** Waits for a report for which `holds` is true, and returns it. */
  async until(holds) {
    for (const end = Date.now() + PATIENCE_MS / 3; ; await sleep(50)) {
      const report = await this.report();
      if (holds(report)) return report;
      assert.ok(Date.now() < end, `never: ${holds}\n${JSON.stringify(report).slice(0, 900)}`);
    }
  }

  /** Presses keys, each in a frame of its own. */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
      await this.report();
    }
  }

  /** Clicks after a frame with the pointer in place, as a hand does. */
  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.report();
    await this.page.mouse.click(x, y);
  }

  /** Drops a file with this name and text on the page. */
  drop(name, text) {
    const dispatch = ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    };
    return this.page.evaluate(dispatch, [name, text]);
  }

  /** Leaves no room in the site's local storage. */
  fillStorage() {
    return this.page.evaluate(() => {
      for (let size = 1 << 23; size >= 1; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, "x".repeat(size));
        } catch {
          // The next, smaller piece may fit.
        }
      }
    });
  }

  /** Sends a Life board to a generation. Shift does nothing, and gives the text field a frame. */
  async goTo(generation) {
    await this.press("g Shift Shift");
    await this.page.keyboard.type(`${generation}`);
    await this.press("Shift Enter");
  }

  /** Moves fingers through `steps`, each a list of [x, y], and lifts them. */
  async touch(steps, beforeLifting = async () => {}) {
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, places) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
    await Promise.all(steps.map((places, index) => send(index === 0 ? "touchStart" : "touchMove", places)));
    await beforeLifting();
    await send("touchEnd", []);
  }

  /** Counts the colours that the canvas shows. */
  async colours() {
    const picture = (await this.page.screenshot()).toString("base64");
    return this.page.evaluate(async (picture) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), (c) => c.charCodeAt(0))]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return new Set(new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer)).size;
    }, picture);
  }

  async leave() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}
