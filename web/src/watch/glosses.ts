import type { AnyCard } from "../table/attention";

const FLASHBACK = "A flashback shows how the crew prepared for this.";
const GLOSSES: Record<AnyCard["kind"], Partial<Record<AnyCard["stage"], string>>> = {
  flashback: {
    offered: `${FLASHBACK} The GM is suggesting this one.`,
    asked: `${FLASHBACK} The less likely it is, the more stress the GM will ask for it.`,
    ruled: "If the player pays this price, it was true all along.",
    declined: "A flashback can add to the story, but cannot change it. The player may try again.",
  },
  action: {
    terms:
      "The best die counts. A 6 works, a 4 or 5 works at a cost, and anything less goes wrong.",
    consequence: "That was no clean success, so the GM says what goes wrong.",
    resistance: "The player can take it, or roll to soften it for a price in stress.",
    price: "The player can pay that much stress to soften it, or take it whole.",
  },
  teamwork: {
    offered: "Each of them rolls. For a price in stress, the best result counts for all.",
  },
  activity: {
    terms: "Between jobs there is time for a few things.",
    price: "Coin can buy a better result.",
  },
  overindulgence: { offered: "They cleared more stress than they had, so something goes wrong." },
  relaxation: { asked: "Relaxing clears all stress. The dice say whether trouble follows." },
};

/** What a card means, for someone who does not know the game. */
export function glossOf(card: AnyCard) {
  return GLOSSES[card.kind][card.stage];
}
