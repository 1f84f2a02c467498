// Builds the client's types and bundle. With --check it only says whether they are up to date.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";
import { FOR_THE_OVERLAY } from "./browsers.js";

const STATIC = "web/ninthbox_web/static";
const HANDMADE = ["icon.svg", "icon192.png", "icon512.png", "manifest.json"];
const checking = process.argv.includes("--check");
const stale = [];

function publish(path, contents) {
  if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) return;
  if (checking) stale.push(path);
  else writeFileSync(path, contents);
}

function licences(inputs) {
  const folders = Object.keys(inputs).flatMap(
    (path) => path.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const text = readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n").trim();
    return `${folder.split("node_modules/").at(-1)}\n\n${text}\n`;
  });
}

/** A constant for each command that takes numbers, with their least and most. */
function bounds(commands) {
  return Object.entries(commands).flatMap(([command, { properties = {} }]) => {
    const bounded = Object.entries(properties).flatMap(([name, shape]) => {
      const { minimum, maximum } = shape.anyOf?.[0] ?? shape;
      return maximum === undefined ? [] : `${name}: { least: ${minimum}, most: ${maximum} }`;
    });
    const constant = command.toUpperCase().replace(".", "_");
    return bounded.length > 0 ? `export const ${constant} = { ${bounded.join(", ")} };\n` : [];
  });
}

/** For each command that acts on something, the arguments that say what. */
function subjects(commands) {
  const rows = Object.entries(commands).flatMap(([command, { "x-subjects": names }]) =>
    names.length > 0 ? `  "${command}": ${JSON.stringify(names)},\n` : [],
  );
  return `export const SUBJECTS: Record<string, string[]> = {\n${rows.join("")}};\n`;
}

const schema = JSON.parse(execFileSync(".venv/bin/python", ["web/build/schema.py"]));
const types = await compile(structuredClone(schema), "Message", {
  bannerComment: "// Generated from the server's schemas by scripts/build-web. Do not edit.",
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
});
const commands = schema.$defs.Commands.properties;
publish("web/src/protocol.ts", [types, ...bounds(commands), subjects(commands)].join(""));

const settings = {
  outdir: STATIC,
  bundle: true,
  minify: true,
  target: Object.entries(FOR_THE_OVERLAY).map(([browser, version]) => browser + version),
  legalComments: "none",
  metafile: true,
  write: false,
};
const inPage = await build({ ...settings, entryPoints: ["web/src/link/dial.ts"] });
const bundle = await build({
  ...settings,
  entryPoints: [
    { in: "web/src/main.tsx", out: "app" },
    { in: "web/src/main.css", out: "app" },
    { in: "web/src/overlay/on-air.css", out: "on-air" },
  ],
  format: "esm",
  loader: { ".woff2": "file" },
  assetNames: "[name]-[hash]",
  splitting: true,
  chunkNames: "[name]-[hash]",
});
const built = [...inPage.outputFiles, ...bundle.outputFiles];
const files = new Map(built.map((file) => [relative(STATIC, file.path), file.contents]));
const inputs = { ...inPage.metafile.inputs, ...bundle.metafile.inputs };
files.set("licenses.txt", licences(inputs).join("\n\n"));
for (const [name, contents] of files) publish(join(STATIC, name), contents);
for (const name of readdirSync(STATIC)) {
  if (files.has(name) || HANDMADE.includes(name)) continue;
  if (checking) stale.push(join(STATIC, name));
  else rmSync(join(STATIC, name));
}

if (stale.length > 0) {
  console.error(`Out of date: ${stale.join(", ")}. Run scripts/build-web and commit the result.`);
  process.exit(1);
}
