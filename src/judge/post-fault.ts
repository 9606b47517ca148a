const isText = (value: unknown) => typeof value === "string";
const isTexts = (value: unknown) => isText(value) || (Array.isArray(value) && value.every(isText));
const isPictures = (value: unknown) => Array.isArray(value) && value.every((item) => item instanceof Uint8Array);

const FIELDS = [
  ["text", isText, "a string"],
  ["title", isText, "a string"],
  ["description", isText, "a string"],
  ["keywords", isTexts, "a string or a list of strings"],
  ["paragraphs", isTexts, "a string or a list of strings"],
  ["captions", isTexts, "a string or a list of strings"],
  ["pictures", isPictures, "a list of pictures as bytes"],
] as const;

/** Why a value from an untyped caller is not a post, or undefined if it is one. */
export function faultOf(post: unknown): string | undefined {
  if (typeof post === "string") return undefined;
  if (typeof post !== "object" || post === null || Array.isArray(post)) {
    return `a post must be a string or an object, not ${post === null ? "null" : Array.isArray(post) ? "a list" : typeof post}`;
  }
  for (const [name, fits, wanted] of FIELDS) {
    const value = (post as Record<string, unknown>)[name];
    if (value != null && !fits(value)) return `"${name}" must be ${wanted}`;
  }
  return undefined;
}
