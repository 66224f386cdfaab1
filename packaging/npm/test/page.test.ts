import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { test } from "node:test";

import { chromium } from "playwright-core";

test("on the example page the figure waits at the cliff until a ramp is painted", async (context) => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults: Error[] = [];
  page.on("pageerror", (fault) => faults.push(fault));
  // The installed package is served from the disk, with no server.
  const root = new URL("..", import.meta.resolve("hillwright"));
  await page.route("**", (request) => {
    const path = fileURLToPath(new URL(`.${new URL(request.request().url()).pathname}`, root));
    return request.fulfill({ path });
  });
  await page.goto("http://localhost/example/index.html");

  await page.getByText(/at \(14, 4\).*cliff/).waitFor();
  await page.locator("canvas").click({ position: { x: 8.5 * 40, y: 5.5 * 40 } });
  await page.getByText("The figure is at (12, 4). At the flag.").waitFor();
  assert.deepEqual(faults, []);
});
