// The oldest browsers that the client runs in, and what MDN's tables say that they lack.

import { createRequire } from "node:module";

export const compat = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const FOR_THE_TABLE = { safari: 16.4, chrome: 111, firefox: 128 };
// OBS 28 has Chromium 103.
export const FOR_THE_OVERLAY = { ...FOR_THE_TABLE, chrome: 103 };

function isIn(statement, version) {
  const { version_added, version_removed, flags, prefix, alternative_name } = statement;
  const hasCome = (release) => Number.parseFloat(String(release).replace("≤", "")) <= version;
  const plain = !flags && !prefix && !alternative_name;
  return plain && hasCome(version_added) && !hasCome(version_removed);
}

/** Those of the browsers that lack this feature. None lacks a feature that the tables leave out. */
export function lacking(feature, browsers) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(browsers)
    .filter(([name, version]) => ![support[name]].flat().some((each) => isIn(each, version)))
    .map(([name, version]) => `${compat.browsers[name].name} ${version}`);
}
