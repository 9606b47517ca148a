import { messageOf } from "../src/error.ts";
import type { InputOptions } from "../src/formats/options.ts";
import type { Model } from "../src/model.ts";
import { button, byId, fill, h } from "./dom.ts";
import { counted } from "./wording.ts";

type Choices = Pick<InputOptions, "column" | "sheet" | "encoding" | "inputFormat">;

/** The readers advise the command's options, which this page offers as controls below the message. */
const inPageTerms = (message: string) =>
  message
    .replace(/ \(or, for a headline a line[^)]*\)/, "")
    .replace(/, and its column with --column/, "")
    .replace("give --sheet", "pick")
    .replace(/\bwith --(?:column|sheet|encoding)\b/g, "below")
    .replace(/--(column|sheet) picks another/g, "you can pick another $1 below");

/** The names that a reader's message offers for an option. */
function offeredIn(message: string): string[] {
  const list = /\bone of ("(?!.*--sheet).*) with --column/.exec(message)?.[1] ?? "";
  return (list.match(/"(?:[^"\\]|\\.)*"/g) ?? []).map((name) => JSON.parse(name));
}

export function startSpreadsheet(model: Promise<Model>): void {
  const [status, problem, controls, result] = ["status", "problem", "choices", "result"].map((id) =>
    byId(`sheet-${id}`),
  );
  let latest = 0;

  function showChoices(file: File, choices: Choices, columns: readonly string[], used = "", failure = ""): void {
    const focused = controls.contains(document.activeElement) && document.activeElement?.id;
    const control = (name: keyof Choices, text: string, field: HTMLInputElement | HTMLSelectElement) => {
      field.id = `choice-${name}`;
      field.value = choices[name] ?? (name === "column" ? used : "");
      const kept = name === "sheet" ? { encoding: choices.encoding } : choices;
      field.addEventListener("change", () => open(file, { ...kept, [name]: field.value || undefined }));
      return h("div", { class: "choice" }, h("label", { for: field.id }, text), field);
    };
    const options = [...(used ? [] : [""]), ...columns].map((value) => h("option", { value }, value || "Choose…"));
    const asLines = () => open(file, { inputFormat: "text" });
    const isWorkbook = /\.xls[xm]$/i.test(file.name);
    fill(
      controls,
      (isWorkbook || choices.sheet !== undefined || failure.includes("--sheet")) &&
        control("sheet", "Sheet", h("input", { placeholder: "Name or number" })),
      options.length > 1 && control("column", "Headline column", h("select", {}, ...options)),
      (choices.encoding !== undefined || failure.includes("--encoding")) &&
        control("encoding", "Encoding", h("input", { placeholder: "windows-1252" })),
      !isWorkbook && failure.includes("--input-format text") && button({ click: asLines }, "Read a headline a line"),
    );
    if (focused) document.getElementById(focused)?.focus();
  }

  async function open(file: File, choices: Choices = {}): Promise<void> {
    const run = ++latest;
    const notes: string[] = [];
    fill(problem);
    fill(result);
    fill(status, `Reading ${file.name}…`);
    try {
      const { readSheet, sheetResult } = await import("./sheet-result.ts");
      const sheet = await readSheet(file, await model, { ...choices, onNote: (note) => notes.push(note) }, (rows) => {
        if (run !== latest) throw new Error("Another file was chosen.");
        fill(result, h("p", { class: "soft" }, `${counted(rows, "row")} so far`));
      });
      if (run !== latest) return;
      if (sheet.rows.length === 0) throw new Error(`${file.name} has no rows.`);
      const layout = sheet.rows.find((row) => row.layout)?.layout;
      const used = layout?.places.text && layout.names[layout.places.text.column];
      const unreadable = sheet.rows.find((row) => row.problem)?.problem;
      showChoices(file, choices, layout?.names.filter(Boolean) ?? [], used, unreadable);
      const warning = unreadable ? [`Some rows are unreadable, such as ${unreadable}.`] : [];
      fill(status, [`Scored ${counted(sheet.rows.length, "row")}.`, ...notes, ...warning].map(inPageTerms).join(" "));
      fill(result, ...sheetResult(file.name, sheet));
    } catch (error) {
      if (run !== latest) return;
      const message = messageOf(error);
      fill(status);
      fill(result);
      fill(problem, inPageTerms(message));
      showChoices(file, choices, offeredIn(message), "", message);
    }
  }

  const picker = byId<HTMLInputElement>("file");
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) open(picker.files[0]);
    // Otherwise choosing the same file again, once it is edited, would not count as a change.
    picker.value = "";
  });
  // A file may be dropped anywhere, in any view: the browser would otherwise leave the page to show it.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      byId("drop").classList.toggle("over", type === "dragover");
      const [file] = type === "drop" ? event.dataTransfer.files : [];
      if (!file) return;
      location.hash = "spreadsheet";
      open(file);
    });
  }
}
