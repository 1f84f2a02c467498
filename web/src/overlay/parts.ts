/** What an overlay can show, by its name in the address. */
export const PARTS = { crew: "Crew", clocks: "Clocks", card: "Current card", roll: "Last roll" };
