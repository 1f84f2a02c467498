// The browser features that a built style sheet uses.

import { readFileSync } from "node:fs";
import { generate, parse, walk } from "css-tree";
import { compat } from "./browsers.js";

const { properties, selectors, types, "at-rules": atRules } = compat.css;
const UNITS = [
  [/^dv/, types.length.viewport_percentage_units_dynamic],
  [/^lv/, types.length.viewport_percentage_units_large],
  [/^sv/, types.length.viewport_percentage_units_small],
  [/^cq/, types.length.container_query_length_units],
];

/** Functions are filed under the type that they make, at any depth. */
function functionsNamed(name, within = types) {
  return Object.entries(within).flatMap(([key, feature]) => {
    if (key === "__compat") return [];
    return key === name ? [feature] : functionsNamed(name, feature);
  });
}

function featuresOf(node, { declaration, rule }) {
  switch (node.type) {
    case "Atrule":
      return [atRules[node.name]];
    case "Feature":
      return [atRules.media[node.name]];
    case "Declaration":
      return [properties[node.property]];
    case "Identifier":
      return [properties[declaration?.property]?.[node.name]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [selectors[node.name]];
    case "Nth":
      return node.selector ? [selectors["nth-child"].of_syntax] : [];
    case "Dimension":
      return [UNITS.find(([start]) => start.test(node.unit))?.[1] ?? types.length[node.unit]];
    case "Function":
      return node.name === "var" && generate(rule.prelude).includes("::backdrop")
        ? [selectors.backdrop.inherit_from_originating_element]
        : functionsNamed(node.name);
    default:
      return [];
  }
}

function nameOf(node, { declaration }) {
  if (node.type === "Atrule") return `@${node.name}`;
  if (node.type === "Identifier") return `${declaration.property}: ${node.name}`;
  return node.property ?? node.unit ?? node.name ?? generate(node);
}

/** Each use is `{where, name, features}`, and works in a browser that has any of its features. */
export function styleUses(path) {
  const uses = [];
  walk(parse(readFileSync(path, "utf8"), { parseCustomProperty: true }), function (node) {
    const where = this.rule ? `${path}, at ${generate(this.rule.prelude)}` : path;
    const features = featuresOf(node, this);
    if (features.some(Boolean)) uses.push({ where, name: nameOf(node, this), features });
  });
  return uses;
}
