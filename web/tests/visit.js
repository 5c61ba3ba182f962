// Gives each test a new visitor of one site.

import { after, before, test } from "node:test";

import { openSite } from "./site.js";

let site;
before(async () => (site = await openSite()));
after(() => site.close());

export const newVisitor = (options) => site.visitor(options);

/**
 * A test that also fails on any error in the console.
 * @param {(visitor: import("./site.js").Visitor) => Promise<void>} play
 */
export function visit(name, play, options) {
  test(name, async () => {
    const visitor = await newVisitor(options);
    try {
      await play(visitor);
    } finally {
      await visitor.leave();
    }
  });
}
