import { readdirSync, readFileSync } from "node:fs";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

function notice(folder, { version, license }) {
  const files = readdirSync(new URL(`../${folder}`, import.meta.url)).filter((name) => /^licen[cs]e/i.test(name));
  if (files.length === 0) throw new Error(`${folder} has no licence file.`);
  const texts = files.sort().map((name) => read(`${folder}/${name}`).trim());
  return [`${folder.split("node_modules/").at(-1)} ${version} (${license})`, ...texts].join("\n\n");
}

/** Writes the notice of every run-time dependency. Vite's own list leaves out fonts and what workers import. */
export function licences() {
  return {
    name: "licences",
    generateBundle() {
      const notices = Object.entries(JSON.parse(read("package-lock.json")).packages)
        .filter(([folder, entry]) => folder && !entry.dev)
        .map(([folder, entry]) => notice(folder, entry));
      const source = `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: "asset", fileName: "assets/licenses.txt", source });
    },
  };
}
