/** The texts that several people can edit: where each is, and how it is saved. */

import { title } from "../link/view";
import type { Commands } from "../protocol";

export interface Text {
  /** Names the draft. */
  id: string;
  label: string;
  /** The note, character or faction that it is part of. */
  owner: string;
  /** Its keys in the view. */
  path: string[];
  /** It can have several lines. */
  long: boolean;
  /** The command that saves it. The text goes in the argument `as`. Without one, a form saves it. */
  saving?: { name: keyof Commands; args: object; as: string };
  /** Saving it is a move that the table sees, so that waits until the field is left. */
  isMove?: boolean;
}

type Named = { id: string; name: string };
type Titled = { id: string; title: string };

export function noteTitle(note: Titled): Text {
  return {
    id: `title:${note.id}`,
    label: "Title",
    owner: note.title,
    path: ["notes", note.id, "title"],
    long: false,
    saving: { name: "note.rename", args: { note: note.id }, as: "title" },
  };
}

export function noteText(note: Titled): Text {
  return {
    id: `note:${note.id}`,
    label: "Text, in Markdown",
    owner: note.title,
    path: ["notes", note.id, "text"],
    long: true,
    saving: { name: "note.write", args: { note: note.id }, as: "text" },
  };
}

/** A `detail` is a field that the ruleset adds to the sheet. */
export function sheetField({ id, name }: Named, field: string, detail: boolean): Text {
  return {
    id: `${id}:${field}`,
    label: title(field),
    owner: name,
    path: ["characters", id, ...(detail ? ["details"] : []), field],
    long: !["name", "pronouns", "playbook"].includes(field),
    saving: { name: "character.edit", args: { character: id, field }, as: "text" },
  };
}

export function crewField(crew: string, field: string): Text {
  return {
    id: `crew:${field}`,
    label: title(field),
    owner: crew,
    path: ["crew_details", field],
    long: true,
    saving: { name: "crew.describe", args: { field }, as: "text" },
  };
}

export function factionNotes({ id, name }: Named): Text {
  return {
    id: `faction:${id}`,
    label: "What everyone knows",
    owner: name,
    path: ["factions", id, "notes"],
    long: true,
    saving: { name: "faction.describe", args: { faction: id }, as: "text" },
  };
}

export function heldTrouble(trouble: { id: string; who: string; activity: string }): Text {
  return {
    id: `held:${trouble.id}`,
    label: `${trouble.who}: ${trouble.activity}`,
    owner: trouble.who,
    path: ["held_trouble", trouble.id, "text"],
    long: true,
    saving: { name: "trouble.hold", args: { trouble: trouble.id }, as: "text" },
  };
}

export function rollGoal(card: string, roller: string): Text {
  return {
    id: `aim:${card}`,
    label: "Goal",
    owner: roller,
    path: ["cards", card, "goal"],
    long: false,
    saving: { name: "action.terms", args: { card }, as: "goal" },
    isMove: true,
  };
}

/** What a character's ability, or something on the crew's sheet, does. */
export function description(shelf: string[], { id, name }: Named): Text {
  const path = [...shelf, id, "text"];
  return { id: `does:${id}`, label: "What it does", owner: name, path, long: true };
}
