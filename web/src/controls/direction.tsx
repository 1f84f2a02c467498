const RTL = String.raw`\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}`;
const HAS_RTL = new RegExp(`[${RTL}]`, "u");
const RTL_WORDS = String.raw`[${RTL}](?:[${RTL}\p{M} ]*[${RTL}\p{M}])?`;
const QUOTED_OR_RTL = new RegExp(`((?<=“)[^”]+|${RTL_WORDS})`, "u");

/** Fence off right-to-left names and quotations, which would reorder the sentence around them. */
export function isolated(sentence: string) {
  if (!HAS_RTL.test(sentence)) return sentence;
  const pieces = sentence.split(QUOTED_OR_RTL);
  return (
    <span>
      {pieces.map((piece, place) => (place % 2 ? <bdi key={place}>{piece}</bdi> : piece))}
    </span>
  );
}
