const MB = 1024 * 1024;

/** What the readers refuse. docs/inputs.md states each of these. */
export const LIMITS = {
  /** One line, row, JSON record or picture. */
  recordBytes: 16 * MB,
  /** A page, a feed, a subscription list or one JSON object, which is read whole. */
  documentBytes: 16 * MB,
  /** What has to be held: a workbook's shared text, and a workbook or Parquet that is not a plain file. */
  heldBytes: 256 * MB,
  /** The columns that are read of one Parquet row group, unpacked. */
  rowGroupBytes: 256 * MB,
  /** Elements in a feed, a list or a JSON record, and in a page; attributes on one of them. */
  elements: 500_000,
  pageElements: 100_000,
  attributes: 1000,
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
