/** What each of the two games' actions is for. A table's own actions have no such words. */

export const ACTIONS: Record<string, string> = {
  attack: "Fight, up close or from afar.",
  attune: "Reach for the uncanny.",
  command: "Be obeyed, by rank or by threat.",
  consort: "Call on friends, and make new ones.",
  finesse: "Use a light touch: pockets, reins, a duel.",
  hunt: "Track a quarry, or take a careful shot.",
  maneuver: "Run, climb, swim or leap.",
  operate: "Put tools, machines or medicine to use.",
  prowl: "Get somewhere unseen, or by an unlikely way.",
  skirmish: "Hold your own in a brawl.",
  skulk: "Go unnoticed.",
  study: "Look closely at a person, place or thing.",
  survey: "Take in a scene, and see what is coming.",
  sway: "Charm, argue or lie your way to a yes.",
  tinker: "Build, mend or rig a device.",
  wreck: "Break things, loudly.",
};
