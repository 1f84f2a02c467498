/** The rules in a few sentences each, with this table's own numbers. Nothing is decided here. */

import { title } from "../link/view";
import type { Ruleset, Standing } from "../protocol";
import { ACTIONS } from "./actions";

export interface Topic {
  heading: string;
  /** A paragraph that is false does not hold under these rules. */
  says(rules: Ruleset, standing: Standing): (string | false)[];
}

const BEST_DIE =
  "Only the highest die counts: a 6 is good, a 4 or 5 is mixed, and anything lower is bad. With no dice, you throw two and keep the lower.";

export const TOPICS = {
  actions: {
    heading: "Actions and attributes",
    says: ({ attributes }) => [
      "Each dot in an action is a die when you roll it.",
      ...Object.values(attributes)
        .flatMap(({ actions }) => actions)
        .map((action) => Object.hasOwn(ACTIONS, action) && `${title(action)}: ${ACTIONS[action]}`),
      "An attribute has a die for each of its actions that has any dots. You roll it to resist a consequence.",
    ],
  },
  roll: {
    heading: "Action rolls",
    says: ({ stress, rolls }) => [
      BEST_DIE,
      "Good means that you do it, and two sixes that you do it brilliantly. Mixed means that you do it, with a consequence. Bad means that it goes wrong.",
      `To push is to mark ${stress.push} stress for one more die. A devil's bargain gives that die for a complication instead, which happens whatever you roll. A crewmate can assist for ${stress.assist} stress, which adds another.`,
      rolls.difficulty === "dice"
        ? "A good position adds a die, and a bad one takes one away. So does each level between the crew and its target."
        : "Position is how much can go wrong. Effect is how much a success gets you. The GM sets both, and you can trade one for the other.",
      "No stress is marked until the dice are thrown.",
    ],
  },
  consequence: {
    heading: "Consequences",
    says: ({ rolls, harm }) => [
      "After a mixed or bad roll, the GM says what goes wrong. You can take it, or resist.",
      "Resisting softens it: harm drops a level, and a clock gets fewer ticks. Roll the attribute that the GM names. The price is 6 stress less your highest die.",
      rolls.resistance === "binding"
        ? "Once you have rolled, you pay. Two sixes clear a stress instead."
        : "You see the price first. If you cannot or will not pay, you take the whole consequence.",
      harm.armor.length > 0 && "Marking armor softens a consequence with no roll.",
    ],
  },
  flashback: {
    heading: "Flashbacks",
    says: () => [
      "Nobody plans a job in advance. When something is in the way, say how your character prepared for it earlier.",
      "The GM names a price in stress: the more far-fetched, the dearer. There may be a roll too, to see how well it went.",
      "Pay, and it was true all along. Until then you can reword it, or withdraw it for nothing.",
      "A flashback cannot undo what has already been shown.",
    ],
  },
  stress: {
    heading: "Stress and trauma",
    says: ({ stress, trauma }, { stress_boxes, trauma_limit }) => [
      "Stress is what you spend to beat the odds: on more dice, on flashbacks and on resisting. Red boxes are marked. Hatched ones are promised to a move that is not yet made.",
      trauma.after === "stress stays"
        ? `Marking the last of the ${stress_boxes} boxes puts you out of action until downtime, and brings a trauma.`
        : `Marking the last of the ${stress_boxes} boxes puts you out of the scene, and brings a trauma. You come back with no stress.`,
      `A trauma is a lasting change for you to play. It costs no dice. With ${trauma_limit} of them, a character retires.`,
      stress.relief === "relax"
        ? "Relaxing in downtime clears stress."
        : "Indulging your vice in downtime clears stress.",
    ],
  },
  harm: {
    heading: "Harm",
    says: ({ harm }) => [
      "Harm is a wound that stays on the sheet. If its row is full it moves up, and past the top row it can kill.",
      harm.counts === "full rows"
        ? "A row costs you what it says once it is full."
        : "A row costs you what it says, on any roll where that harm would hinder you.",
      harm.treated_with !== "" &&
        `A crewmate can treat it by rolling ${title(harm.treated_with)}. Tap the harm to start.`,
      harm.healing_clock > 0 &&
        "Recovering in downtime fills the healing clock, which eases all your harm by a row.",
    ],
  },
  teamwork: {
    heading: "Teamwork",
    says: ({ rolls, stress }) => [
      "Everyone who joins makes their own roll, on the same action.",
      rolls.group === "everyone pays"
        ? `Then, if each of them marks ${stress.teamwork} stress, the best result counts for all.`
        : `The best result counts for all. The leader marks ${stress.teamwork} stress for each who rolls badly.`,
    ],
  },
  fortune: {
    heading: "Fortune rolls",
    says: ({ rolls }) => [
      "A fortune roll asks the dice a question: how well did it go, how much do we find, which way does it fall? It brings no consequence to resist.",
      BEST_DIE,
      rolls.fortune !== "plain" && "Two sixes are a critical, which is better still.",
    ],
  },
  clocks: {
    heading: "Clocks",
    says: () => [
      "A clock counts towards something: an alarm, an escape, a long project. When its last segment fills, that thing happens.",
      "Tap a pie to tick it, or its name to change it. Only the GM knows how far a veiled clock has gone.",
    ],
  },
  downtime: {
    heading: "Downtime",
    says: ({ stress, downtime, crew }, { tier }) => [
      "Downtime is the lull between jobs.",
      tier !== null &&
        `The GM gives the payoff, the heat and an entanglement. Then each character has ${downtime.activities} free activities, or ${downtime.activities_at_war} in a war. More cost 1 ${crew.funds_name} or 1 rep each.`,
      stress.relief === "relax"
        ? "Say how you relax, and all your stress clears. Unless you roll a 6, some trouble comes of it too."
        : "Your vice clears as much stress as its die shows. If that is more than you had, you overindulge.",
    ],
  },
  xp: {
    heading: "Experience",
    says: ({ xp, rolls }) => [
      "At the end of a session, a few questions about how you played give xp.",
      rolls.difficulty !== "dice" && "A desperate roll gives 1 xp too.",
      xp.attribute_track > 0
        ? `${xp.attribute_track} xp in an attribute buy a dot in one of its actions. ${xp.advance} in the playbook buy a special ability.`
        : `${xp.advance} xp buy a dot in an action, or a special ability.`,
    ],
  },
  job: {
    heading: "Engagement and load",
    says: ({ engagement, load }) => [
      Object.keys(engagement.plans).length > 0 &&
        "Pick a plan and one detail. The engagement roll then cuts to the first obstacle, and says how good your position is there.",
      Object.keys(load.levels).length > 0 &&
        "Load is how much you carry. Choose it before the job, and name each thing only when you need it.",
    ],
  },
  crew: {
    heading: "The crew",
    says: ({ crew }, { tier }) =>
      tier
        ? [
            `The crew's ${crew.level_name} is its rank among the factions. Jobs earn rep, and a full track firms up a weak hold. With a strong one, it buys the next ${crew.level_name}, along with ${crew.funds_name}.`,
            `Heat is the attention of the law. Every ${crew.heat} of it turn into a wanted level, which makes entanglements worse.`,
          ]
        : [
            `The crew's ${crew.level_name} is weighed against a target's on action rolls. Crew xp and ${crew.funds_name} buy the next one.`,
          ],
  },
} satisfies Record<string, Topic>;

export type TopicName = keyof typeof TOPICS;
