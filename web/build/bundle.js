// Builds the client's types and bundle. With --check it only says whether they are up to date.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";

const STATIC = "web/ninthbox_web/static";
const HANDMADE = ["icon.svg"];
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

const schema = JSON.parse(execFileSync(".venv/bin/python", ["web/build/schema.py"]));
const types = await compile(schema, "Message", {
  bannerComment: "// Generated from the server's schemas by scripts/build-web. Do not edit.",
  additionalProperties: false,
  ignoreMinAndMaxItems: true,
});
publish("web/src/protocol.ts", types);

const bundle = await build({
  entryPoints: [
    { in: "web/src/main.tsx", out: "app" },
    { in: "web/src/main.css", out: "app" },
  ],
  outdir: STATIC,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  splitting: true,
  chunkNames: "[name]-[hash]",
  legalComments: "none",
  metafile: true,
  write: false,
});
const files = new Map(
  bundle.outputFiles.map((file) => [relative(STATIC, file.path), file.contents]),
);
files.set("licenses.txt", licences(bundle.metafile.inputs).join("\n\n"));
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
