/** The right-hand side of the table: the story, and what is written down. */

import { Button } from "../controls/Button";
import { type Choice, Choices } from "../controls/Choices";
import { Factions } from "../factions/Factions";
import { isSeated, title } from "../link/view";
import { Notes } from "../notes/Notes";
import { Pane } from "../table/Pane";
import { type Page, page } from "../table/place";
import { Chat } from "./Chat";
import { Search } from "./Search";
import { Story } from "./Story";
import { Unread, useReading } from "./Unread";

const PAGES: Choice<Page>[] = [
  {
    value: "story",
    label: (
      <>
        Story
        <Unread />
      </>
    ),
  },
  { value: "notes", label: "Notes" },
  { value: "factions", label: "Factions" },
];

function turnTo(next: Page) {
  page.value = next;
}

export function Side() {
  useReading();
  const open = page.value;
  return (
    <Pane tab="story" look="story" label="Story, notes and factions">
      <h2 class="unseen">{title(open)}</h2>
      <header>
        <Choices
          label="Page"
          look="segment"
          choices={PAGES.filter(({ value }) => value !== "notes" || isSeated.value)}
          chosen={open}
          onChoose={turnTo}
        />
        <Button
          look="button quiet"
          label="Search"
          pressed={open === "search"}
          onClick={() => turnTo(open === "search" ? "story" : "search")}
        >
          <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
            <circle cx="8.5" cy="8.5" r="5.5" />
            <path d="m13 13 4.5 4.5" />
          </svg>
        </Button>
      </header>
      <Story hidden={open !== "story"} />
      {open === "story" && isSeated.value && <Chat />}
      {open === "search" && <Search />}
      {open === "notes" && <Notes />}
      {open === "factions" && <Factions />}
    </Pane>
  );
}
