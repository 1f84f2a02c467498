import { setIn } from "immutable-json-patch";
import type { Ruleset } from "../protocol";

/** New values by their dotted keys. What another GM changes meanwhile is left as they set it. */
export type Edits = Record<string, unknown>;

export function actionsOf(rules: Ruleset) {
  return Object.values(rules.attributes).flatMap(({ actions }) => actions);
}

export function edited(inPlay: Ruleset, edits: Edits) {
  const rules = Object.entries(edits).reduce<Ruleset>(
    (sofar, [path, value]) => setIn(sofar, path.split("."), value),
    inPlay,
  );
  const treated_with = renamed(rules.harm.treated_with, inPlay, rules);
  return { ...rules, harm: { ...rules.harm, treated_with } };
}

/** What an action is called after the edits: the new name in its place, or none if it has gone. */
function renamed(action: string, before: Ruleset, after: Ruleset) {
  if (actionsOf(after).includes(action)) return action;
  const places = Object.values(after.attributes);
  const inItsPlace = Object.values(before.attributes).map(
    ({ actions }, place) => places[place]?.actions[actions.indexOf(action)],
  );
  return inItsPlace.find((name) => name && !actionsOf(before).includes(name)) ?? "";
}
