const RTL = String.raw`\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}`;
const HAS_RTL = new RegExp(`[${RTL}]`, "u");
const QUOTED_OR_RTL = new RegExp(
  String.raw`(?<=“)[^”]+|[${RTL}](?:[${RTL}\p{M} ]*[${RTL}\p{M}])?`,
  "gu",
);

/** Fence off right-to-left names and quotations, which would reorder the sentence around them. */
export function isolated(sentence: string) {
  return HAS_RTL.test(sentence) ? sentence.replace(QUOTED_OR_RTL, "\u2068$&\u2069") : sentence;
}
