// Prints a script that takes from Chromium each method and property that a browser lacks.
// Usage: node lacking.js safari 16.4

import { compat, lacking } from "../../web/build/browsers.js";

const browsers = { [process.argv[2]]: Number(process.argv[3]) };
const isMissing = (feature) => lacking(feature, browsers).length > 0;
const owners = Object.entries({ ...compat.javascript.builtins, ...compat.api });
const missing = owners.map(([owner, members]) => [
  owner,
  Object.keys(members).filter((name) => isMissing(members[name])),
]);

function remove(all) {
  for (const [owner, names] of all) {
    const holder = globalThis[owner];
    for (const name of names) {
      delete holder?.prototype?.[name];
      delete holder?.[name.replace(/_static$/, "")];
    }
  }
}

console.log(`(${remove})(${JSON.stringify(missing.filter(([, names]) => names.length > 0))})`);
