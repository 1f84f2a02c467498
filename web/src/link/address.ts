/** What this tab's address says. */

export const [, section, table] = location.pathname.split("/");
// A link pasted into a chat may come back with the sentence's punctuation on its end.
export const linkedKey = location.hash.match(/[\w-]+/)?.[0];
