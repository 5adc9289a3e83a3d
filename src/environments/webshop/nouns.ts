/** Function words, which a tagger seldom takes for nouns. */
const NOT_NOUNS = new Set(
  `a an the and or but nor of for with without in on at to from by into onto over under up down out off as per via
  than is are be it its this that these those your you our my all any each every no not more most one two three
  four five six`.split(/\s+/),
);

/**
 * The official reward takes a title's nouns from spaCy's tagger, which no browser has. That tagger reads nearly every
 * capitalised word of a title as a proper noun, so all words count but numbers and those above.
 */
export function titleNouns(title: string): string[] {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => word.length > 1 && /^\p{L}/u.test(word) && !NOT_NOUNS.has(word));
}
