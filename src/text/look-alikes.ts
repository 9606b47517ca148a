/**
 * Cyrillic and Greek letters that pass for Latin ones, each followed by the letter it passes for.
 * Both cases of a letter are listed, so that changing a text's case cannot change what is folded.
 */
const PAIRS =
  "аa Аa вb Вb сc Сc ԁd Ԁd еe Еe һh Һh нh Нh іi Іi јj Јj кk Кk ӏl Ӏi мm Мm оo Оo рp Рp ԛq Ԛq ѕs Ѕs тt Тt " +
  "уy Уy үy Үy ѵv Ѵv ԝw Ԝw хx Хx αa Αa βb Βb εe Εe ζz Ζz ηn Ηh ιi Ιi κk Κk μu Μm νv Νn οo Οo ρp Ρp τt Τt υu Υy χx Χx";

const LATIN_FOR = new Map(PAIRS.split(" ").map((pair) => [pair[0], pair[1]]));
const LISTED = [...LATIN_FOR.keys()].join("");
const LOOK_ALIKE = new RegExp(`[${LISTED}]`, "g");
const UNMISTAKABLE = new RegExp(`(?![${LISTED}])[\\u0370-\\u052f]`);
const LATIN = /[a-zA-Z\u00c0-\u024f]/;

/** Makes look-alike letters Latin, except in words that are really Cyrillic or Greek. */
export function foldLookAlikes(text: string): string {
  if (text.search(LOOK_ALIKE) < 0 || !LATIN.test(text)) return text;
  const fold = (part: string) => part.replace(LOOK_ALIKE, (letter) => LATIN_FOR.get(letter) ?? letter);
  // With no true Cyrillic or Greek letter about, even a word made of look-alikes alone ("а", "ѕо") is Latin.
  if (!UNMISTAKABLE.test(text)) return fold(text);
  return text.replace(/[\p{L}\p{M}]+/gu, (word) => (LATIN.test(word) ? fold(word) : word));
}
