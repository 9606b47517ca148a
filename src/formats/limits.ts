const MB = 1024 * 1024;

/** What the readers refuse. docs/inputs.md states each of these. */
export const LIMITS = {
  /** One line, row, JSON record or picture. */
  recordBytes: 16 * MB,
  /** A page, feed or subscription list, which is read whole. */
  documentBytes: 16 * MB,
  /** A table that cannot be streamed: a workbook, one JSON object, Parquet from a pipe. */
  wholeBytes: 128 * MB,
  /** Levels of nesting in JSON, XML and HTML. */
  depth: 500,
  /** Packed input may grow this many times over… */
  unpackRatio: 200,
  /** …once it has passed this size. */
  unpackFreeBytes: 128 * MB,
  /** Rows searched for a table's header. */
  headerRows: 30,
  columns: 16_384,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}

export const TOO_LONG = `the record is over ${megabytes(LIMITS.recordBytes)}`;
export const TOO_DEEP = `nested more than ${LIMITS.depth} levels deep`;
