import { BaitmeterError } from "../../error.ts";
import { LIMITS, megabytes } from "../limits.ts";
import type { Zip } from "../zip.ts";
import { readXml } from "./stream-xml.ts";

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Its file in the zip. */
  part: string;
}

/** What is needed to read a workbook's sheets. */
export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  /** For each cell style, whether it shows a number as a date. */
  dateStyles: boolean[];
  /** The day number of 1 January 1970. */
  epoch: number;
}

const BUILT_IN_DATES = /^(?:1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/;
/** What a string takes in memory besides its characters. */
const STRING_BYTES = 32;

/** Undoes the `_x000D_` form in which workbooks hold characters that XML cannot. */
export function unescapeCell(text: string): string {
  return text.includes("_x")
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
}

async function readStrings(name: string, zip: Zip, part: string): Promise<string[]> {
  const strings: string[] = [];
  let text = "";
  let size = 0;
  let inText = false;
  let phonetic = false;
  const grow = (bytes: number) => {
    size += bytes;
    if (size <= LIMITS.heldBytes) return;
    throw new BaitmeterError(
      `${name} has over ${megabytes(LIMITS.heldBytes)} of text, which is the limit: save it as CSV.`,
    );
  };
  await readXml(zip.open(part), {
    open(tag) {
      inText = tag === "t" && !phonetic;
      phonetic ||= tag === "rPh";
    },
    text(more) {
      if (!inText) return;
      text += more;
      grow(more.length);
    },
    close(tag) {
      inText = false;
      phonetic &&= tag !== "rPh";
      if (tag !== "si") return;
      grow(STRING_BYTES);
      strings.push(unescapeCell(text));
      text = "";
    },
  });
  return strings;
}

async function readDateStyles(zip: Zip, part: string): Promise<boolean[]> {
  const custom = new Map<string, boolean>();
  const styles: boolean[] = [];
  let inCellStyles = false;
  await readXml(zip.open(part), {
    open(tag, { numFmtId = "", formatCode = "" }) {
      inCellStyles ||= tag === "cellXfs";
      const code = formatCode.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, "");
      if (tag === "numFmt" && custom.size < LIMITS.elements) custom.set(numFmtId, /[dmyhs]/i.test(code));
      if (tag === "xf" && inCellStyles && styles.length < LIMITS.elements)
        styles.push(custom.get(numFmtId) ?? BUILT_IN_DATES.test(numFmtId));
    },
    close(tag) {
      inCellStyles &&= tag !== "cellXfs";
    },
  });
  return styles;
}

export async function readWorkbook(name: string, zip: Zip): Promise<Workbook> {
  const main = zip.open("xl/workbook.xml");
  if (!main)
    throw new BaitmeterError(`${name} is a zip but not an xlsx workbook: save it as xlsx or CSV, or unpack it.`);
  const parts = new Map<string, string>();
  await readXml(zip.open("xl/_rels/workbook.xml.rels"), {
    open(_, { Id, Type = "", Target }) {
      if (!Target || parts.size > LIMITS.elements) return;
      const part = Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`;
      parts.set(Id, part).set(Type.slice(Type.lastIndexOf("/")), part);
    },
  });
  const sheets: Sheet[] = [];
  let epoch = 25_569;
  await readXml(main, {
    open(tag, attributes) {
      if (/^(?:1|true)$/.test(attributes.date1904)) epoch = 24_107;
      const part =
        tag === "sheet" && parts.get(attributes[Object.keys(attributes).find((key) => key.endsWith(":id")) ?? ""]);
      if (!part || sheets.some((sheet) => sheet.part === part)) return;
      sheets.push({ name: attributes.name ?? "", hidden: /hidden/i.test(attributes.state), part });
    },
  });
  const strings = await readStrings(name, zip, parts.get("/sharedStrings") ?? "");
  return { sheets, strings, dateStyles: await readDateStyles(zip, parts.get("/styles") ?? ""), epoch };
}
