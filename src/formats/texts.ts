import { rowsOf } from "./chunk.ts";
import { valueAt } from "./columns.ts";
import { openInput } from "./node/open-input.ts";
import { readInput } from "./node/read-input.ts";
import type { InputOptions } from "./options.ts";
import { type Row, textOf } from "./row.ts";
import { skip } from "./skip.ts";

function textsOf({ cells, layout, post }: Row): (string | null | undefined)[] {
  if (cells && layout) return layout.texts.map((place) => textOf(valueAt(cells, place)));
  return typeof post === "string" ? [post] : [post.text, post.title];
}

/** Unlabelled text: every different headline of each row, such as a post's text and its article's title. */
export async function* readTexts(paths: readonly string[], options: InputOptions = {}): AsyncGenerator<string> {
  for (const path of paths) {
    const input = await openInput(path);
    for await (const chunk of readInput(input, { ...options, onNote: undefined })) {
      for (const row of rowsOf(chunk)) {
        if (row.problem) skip(input.source.name, row.problem, options);
        else for (const text of new Set(textsOf(row))) if (text?.trim()) yield text;
      }
    }
  }
}
