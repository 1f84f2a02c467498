// Fails if the client in the current folder uses what one of its oldest browsers lacks.

import { build } from "esbuild";
import { FOR_THE_OVERLAY, FOR_THE_TABLE, lacking } from "./browsers.js";
import { scriptUses } from "./script-features.js";
import { styleUses } from "./style-features.js";

const STATIC = "web/ninthbox_web/static";
// A browser that lacks one of these passes over it, and the page works as well without.
const REFINEMENTS = new Set([
  "@page",
  "break-after: avoid",
  "field-sizing",
  "field-sizing: content",
  "print-color-adjust",
  "print-color-adjust: exact",
  "scrollbar-color",
  "scrollbar-width",
  "scrollbar-width: thin",
]);

function faults(uses, browsers) {
  return uses.flatMap(({ where, name, features }) => {
    const lacks = features.map((feature) => lacking(feature, browsers));
    const fine = lacks.length === 0 || lacks.some((each) => each.length === 0);
    return fine || REFINEMENTS.has(name)
      ? []
      : `${where}: ${name} is not in ${lacks[0].join(", ")}`;
  });
}

/** The modules whose code may run in the overlay. */
async function onAirModules() {
  const entryPoints = ["overlay/Overlay.tsx", "link/dial.ts", "controls/focus.ts"];
  const { metafile } = await build({
    entryPoints: entryPoints.map((path) => `web/src/${path}`),
    outdir: STATIC,
    bundle: true,
    metafile: true,
    write: false,
  });
  // An import does not bring in all of a module's own imports, but only those that it needs.
  const used = Object.values(metafile.outputs).flatMap(({ inputs }) =>
    Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0),
  );
  return ["web/src/main.tsx", ...used];
}

const onAir = await onAirModules();
const found = [
  ...Object.entries(scriptUses("tsconfig.json")).flatMap(([path, uses]) =>
    faults(uses, onAir.includes(path) ? FOR_THE_OVERLAY : FOR_THE_TABLE),
  ),
  ...faults(styleUses(`${STATIC}/app.css`), FOR_THE_TABLE),
  ...faults(styleUses(`${STATIC}/on-air.css`), FOR_THE_OVERLAY),
];
for (const fault of found) console.error(fault);
process.exitCode = found.length > 0 ? 1 : 0;
