import { zipOf } from "./zip-of.ts";

export const inlineCell = (text: string, at = "") =>
  `<c ${at && `r="${at}"`} t="inlineStr"><is><t>${text}</t></is></c>`;

/** An xlsx file, from the XML of each sheet's rows and of the shared strings. */
export function workbookOf(sheets: Record<string, string>, strings = "") {
  const names = Object.keys(sheets);
  const links = names.map((name) => `<Relationship Id="${name}" Type="x/worksheet" Target="${name}.xml"/>`).join("");
  return zipOf({
    "xl/workbook.xml": `<workbook><sheets>${names.map((name) => `<sheet name="${name}" r:id="${name}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${links}<Relationship Id="s" Type="x/sharedStrings" Target="/xl/s.xml"/></Relationships>`,
    "xl/s.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(
      names.map((name) => [`xl/${name}.xml`, `<worksheet><sheetData>${sheets[name]}</sheetData></worksheet>`]),
    ),
  });
}
