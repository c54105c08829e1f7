import { defineConfig } from "vite";
import { engineParts } from "./build/engine-parts.ts";
import { offline } from "./build/offline.ts";

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: "./",
  plugins: [engineParts(), offline()],
  worker: { format: "es" },
  build: {
    target: "es2022",
    // The first browsers with light-dark(), which must reach them as it is written.
    cssTarget: ["chrome123", "firefox128", "safari17.5"],
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
