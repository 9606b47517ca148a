/** A table for people to read, such as one of a paper's, measured beside its published figures. */
export interface PaperTable {
  title: string;
  columns: readonly string[];
  rows: readonly (readonly (string | number)[])[];
  /** What the figures were measured on. */
  note?: string;
}

/** The tables as Markdown that also lines up on a terminal. */
export function formatTables(tables: readonly PaperTable[]): string {
  return tables.map(formatTable).join("\n");
}

function formatTable({ title, columns, rows, note }: PaperTable): string {
  const cells = [columns, ...rows].map((row) => columns.map((_, at) => String(row[at] ?? "")));
  const widths = columns.map((_, at) => Math.max(3, ...cells.map((row) => row[at].length)));
  const line = (row: string[]) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |\n`;
  const [head, ...body] = cells.map(line);
  const rule = line(widths.map((width) => "-".repeat(width)));
  return `## ${title}\n\n${head}${rule}${body.join("")}${note ? `\n${note}\n` : ""}`;
}
