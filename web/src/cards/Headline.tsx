const LONG = 140;

/** Someone's own words, at the top of a card. A speech scrolls, and so takes the keyboard's focus. */
export function Headline({ children }: { children: string }) {
  return (
    <p class="headline" dir="auto" tabIndex={children.length > LONG ? 0 : undefined}>
      {children}
    </p>
  );
}
