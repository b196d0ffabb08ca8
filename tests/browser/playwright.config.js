import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./hosts.js";

export default defineConfig({
  outputDir: join(tmpdir(), "fivestone-browser-tests"),
  reporter: "list",
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  // Only so that a fault fails a test instead of hanging it.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { launchOptions, locale: "en-GB", viewport: { width: 1280, height: 800 }, actionTimeout: 60_000 },
  projects: [
    { name: "server", use: { way: "server" }, testIgnore: /(site|proxy|causes).spec.js/ },
    // Rooms and the layout are the same wherever the engine runs.
    { name: "site", use: { way: "site" }, testIgnore: /(online|seats|access).spec.js/ },
  ],
});
