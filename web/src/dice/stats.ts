import type { Choice } from "../controls/Choices";
import { fundsName, rules, title, view } from "../link/view";
import type { CharacterView } from "../protocol";

/** Everything that a character can make a fortune roll on, with its dice. */
export function fortuneStats(character?: CharacterView): Record<string, number> {
  return { ...character?.actions, ...character?.attributes, ...view.value.crew_stats };
}

export function statName(stat: string | null) {
  if (stat === null) return "Luck";
  const crew = { level: rules.value.crew.level_name, funds: fundsName.value }[stat];
  return crew ? `Crew ${crew}` : title(stat);
}

export function statChoices(stats: Record<string, number>): Choice<string>[] {
  return Object.entries(stats).map(([stat, dice]) => ({
    value: stat,
    label: `${statName(stat)} ${dice}`,
  }));
}

/** The same, after the choice of no stat at all. */
export function fortuneChoices(character?: CharacterView): Choice<string | null>[] {
  return [{ value: null, label: "Luck" }, ...statChoices(fortuneStats(character))];
}
