import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { licences } from "./scripts/licences.js";

export default defineConfig({
  resolve: { alias: { "~": fileURLToPath(new URL("src", import.meta.url)) } },
  plugins: [licences()],
  worker: { format: "es" },
  build: {
    outDir: "../backend/regloom/server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1100,
  },
  // The Host header passes unchanged, since the server refuses an Origin that differs from it.
  server: { proxy: { "/api": { target: process.env.REGLOOM_API ?? "http://127.0.0.1:8000", changeOrigin: false } } },
});
