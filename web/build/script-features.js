// The browser features that the TypeScript sources use. Types tell `list.with` from any other `with`.

import { relative, resolve } from "node:path";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { compat } from "./browsers.js";

const BUILT_IN = /\/lib\.[\w.]+\.d\.ts$/;
const OWNERS = { ...compat.javascript.builtins, ...compat.api };

/** For where the owner is not known by MDN's name for it: the feature is any of these. */
function membersNamed(name) {
  return Object.values(OWNERS).flatMap((owner) => owner[name] ?? []);
}

function featuresOfSymbol(symbol) {
  if (!symbol?.declarations.some(({ path }) => BUILT_IN.test(path))) return [];
  const { name } = symbol;
  const parent = symbol.getParent()?.name.replace(/^Readonly|Constructor$/, "");
  const owner = parent ? (OWNERS[parent] ?? compat.javascript.builtins.Intl[parent]) : OWNERS;
  const exact = owner?.[name] ?? owner?.[`${name}_static`];
  // The tables leave out most objects of options, whose keys are not those of any class.
  if (exact || /(Options|Init)$/.test(parent)) return exact ? [exact] : [];
  const statics = parent === "__type" ? membersNamed(`${name}_static`) : [];
  return [...membersNamed(name), ...statics];
}

function featuresOfMarkup(node) {
  const { elements, global_attributes } = compat.html;
  const name = node.text.toLowerCase();
  if (node.parent.tagName === node) return [elements[node.text]];
  const tag = node.parent.parent.parent.tagName.text;
  if (!elements[tag]) return [];
  if (/^on[A-Z]/.test(node.text)) return membersNamed(`${name.slice(2)}_event`);
  return [elements[tag][name] ?? global_attributes[name]];
}

function isMarkup(node) {
  const { kind, name, tagName } = node.parent;
  return tagName === node || (kind === SyntaxKind.JsxAttribute && name === node);
}

function isEventName(node) {
  const callee = node.parent.expression;
  return (callee?.name ?? callee)?.text === "addEventListener";
}

function nodesIn(node, found = []) {
  found.push(node);
  node.forEachChild((child) => void nodesIn(child, found));
  return found;
}

function pathOf(file) {
  return relative(".", file.fileName).replaceAll("\\", "/");
}

function* usesIn(file, checker) {
  const nodes = nodesIn(file);
  const names = nodes.filter(({ kind }) => kind === SyntaxKind.Identifier);
  const symbols = checker.getSymbolAtLocation(names);
  function use(node, features) {
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    return { where: `${pathOf(file)}:${line + 1}`, name: node.text, features };
  }
  for (const [place, node] of names.entries()) {
    yield use(node, isMarkup(node) ? featuresOfMarkup(node) : featuresOfSymbol(symbols[place]));
  }
  for (const node of nodes) {
    if (node.kind === SyntaxKind.StringLiteral && isEventName(node)) {
      yield use(node, membersNamed(`${node.text}_event`));
    }
  }
}

/** By file. A use is `{where, name, features}`, and works in a browser with any of its features. */
export function scriptUses(tsconfig) {
  const api = new API({ cwd: resolve(".") });
  try {
    const [project] = api.createSnapshot({ openProjects: [resolve(tsconfig)] }).getProjects();
    const { program, checker, parsedCommandLine } = project;
    const files = parsedCommandLine.fileNames.map((name) => program.getSourceFile(name));
    return Object.fromEntries(files.map((file) => [pathOf(file), [...usesIn(file, checker)]]));
  } finally {
    api.close();
  }
}
