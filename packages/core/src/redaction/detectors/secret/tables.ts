import { matchAt, type Span } from "../../detector.ts";
import { classifyName, type NameKind, refersToSecret } from "./names.ts";
import {
  createValue,
  isCredentialLike,
  isInSourceCode,
  isPlaceholder,
  isProse,
  type Value,
} from "./values.ts";

interface TableFormat {
  /** Sticky. Captures the part of a row that precedes the index. */
  rowPrefix: RegExp;
  /** Sticky. Captures the cells of the next row. */
  row: RegExp;
  /** Captures the content of each cell. */
  cell: RegExp;
  /** The format of the other rows, if it differs from that of the header. */
  body?: TableFormat;
  /** True if cells are identified by their offset, because an empty cell has no delimiter. */
  isAligned?: boolean;
}

const LINE = { rowPrefix: /(?<=(?:^|\n)([\w \t./()#%"`|│┃,;*-]{0,512}))/y, row: /(?:\r?\n)?([^\r\n]+)/dy };
const createDelimitedFormat = (delimiters: string): TableFormat => ({
  ...LINE,
  cell: new RegExp(`(?:^|[${delimiters}])( {0,8}"[^"]*(?:""[^"]*){0,64}"|[^${delimiters}]*)`, "dg"),
});

const FORMATS: TableFormat[] = [
  {
    rowPrefix: /(?<=>[\w .-]{0,40})(?<=(<tr\b[\s\S]{0,1024}?))/iy,
    row: /\s*(?:<\/?t(?:head|body)[^<>]{0,200}>\s*){0,2}<tr\b([\s\S]{0,8192}?)<\/tr>/diy,
    cell: /<t[dh]\b[^<>]{0,200}>(?:\s*<\w[^<>]{0,200}>){0,2}([^<]*)/dgi,
  },
  {
    rowPrefix: /(?<=into [\w."`]{1,80} ?(\([\w\s,"`]{0,1024}))/iy,
    row: /\s*(?:values\s*|,\s*)?\(((?:'[^']{0,1024}'|\(\)|[^()']){1,2048})\)/diy,
    cell: /(?:^|,)\s*('[^']*(?:''[^']*){0,64}'|[^,]*)/dg,
  },
  {
    rowPrefix: /(?<=COPY [\w."]{1,80} (\([\w ,"]{0,1024}))/y,
    row: /\(([\w ,"]{1,2048})\) FROM stdin;/dy,
    cell: /(?:^|,)([^,]*)/dg,
    body: createDelimitedFormat("\t"),
  },
  ...["|│┃", "\t", ",", ";"].map(createDelimitedFormat),
  { ...LINE, cell: /(\S+(?: \S+){0,64})/dg, isAligned: true },
  { ...LINE, cell: /(\S+)/dg, isAligned: true },
];

const MAX_COLUMN_COUNT = 128;
const HEADER_CELL = /^(?:|[A-Za-z_#(][A-Za-z_ ./()#%-]{0,40}\d?)$/;
const RULE_LINE = /^[\s|+:=\u2500-\u257f-]*$/;

/**
 * If `index` is in a table's header, finds the values in the columns that have a secret's name.
 * Returns the offset up to which the text has been examined.
 */
export function findColumnValues(text: string, index: number, spans: Span[]): number {
  let examinedEnd = index + 1;
  const linePrefix = matchAt(LINE.rowPrefix, text, index)?.[1];
  for (const format of FORMATS) {
    const isLine = format.row === LINE.row;
    const prefix = isLine ? linePrefix : matchAt(format.rowPrefix, text, index)?.[1];
    const header = prefix === undefined ? undefined : readRow(text, index - prefix.length, format);
    if (!header) continue;
    examinedEnd = Math.max(examinedEnd, header.end);
    if (header.cells.length < 2 || !header.cells.every(({ sample }) => HEADER_CELL.test(sample))) continue;
    const kinds = header.cells.map(({ sample }) =>
      sample.split(" ").length > 3 ? undefined : classifyName(sample),
    );
    if (!kinds.some(Boolean)) continue;
    const isCode = isLine && isInSourceCode(text, index);
    const bodyEnd = findBodyValues(text, format.body ?? format, header, kinds, isCode, spans);
    if (bodyEnd > header.end) return bodyEnd;
  }
  return examinedEnd;
}

interface Row {
  start: number;
  end: number;
  cells: Value[];
}

function findBodyValues(
  text: string,
  format: TableFormat,
  header: Row,
  kinds: (NameKind | undefined)[],
  isCode: boolean,
  spans: Span[],
): number {
  const getOffsets = ({ start, cells }: Row): number[] => cells.map((cell) => cell.start - start);
  const headerOffsets = getOffsets(header);
  const getEndOffsets = ({ start, cells }: Row): number[] => cells.map((cell) => cell.end - start);
  const headerEndOffsets = getEndOffsets(header);
  const firstColumn = header.cells.findIndex(({ sample }) => sample !== "");
  let end = header.end;
  for (let row = readRow(text, end, format); row; row = readRow(text, end, format)) {
    if (!RULE_LINE.test(text.slice(row.start, row.end))) {
      const offsets = getOffsets(row);
      const endOffsets = getEndOffsets(row);
      // A data frame has an index column without a header, and aligns its cells on the right.
      if (format.isAligned && row.cells.length === kinds.length + 1 && headerOffsets[0] !== 0)
        row.cells.shift();
      const isComplete = row.cells.length === kinds.length;
      const alignedCount = Math.max(
        offsets.filter((offset) => headerOffsets.includes(offset)).length,
        endOffsets.filter((offset) => headerEndOffsets.includes(offset)).length,
      );
      if (format.isAligned ? alignedCount < 2 && !(isComplete && kinds.length > 2) : !isComplete) break;
      for (const [column, kind] of kinds.entries()) {
        const cell = row.cells[isComplete ? column : offsets.indexOf(headerOffsets[column] as number)];
        if (!kind || !cell || !kind.test(cell.sample) || isPlaceholder(cell.sample)) continue;
        // A name in the first column may be a row of a name/value table, and aligned words may be prose.
        const acceptsWords =
          kind.acceptsWords === "always" &&
          column > firstColumn &&
          (!format.isAligned ||
            (alignedCount === kinds.length && /\S {2}/.test(text.slice(header.start, header.end))));
        const isSecret = isCode
          ? isCredentialLike(cell.sample) &&
            !/[(),;:]|^[A-Z]+_[A-Z\d_]+$/.test(cell.sample) &&
            !refersToSecret(cell.sample.replace(/\d/g, ""))
          : isCredentialLike(cell.sample) || (acceptsWords && !isProse(cell.sample));
        if (isSecret) spans.push({ start: cell.start, end: cell.end });
      }
    }
    end = row.end;
  }
  return end;
}

function readRow(text: string, index: number, format: TableFormat): Row | undefined {
  const match = matchAt(format.row, text, index);
  const start = match?.indices?.[1]?.[0];
  if (!match || start === undefined) return undefined;
  const cells: Value[] = [];
  for (const { 1: padded = "", indices } of (match[1] as string).matchAll(format.cell)) {
    if (cells.length === MAX_COLUMN_COUNT) break;
    const content = padded.trim();
    const quoteLength = /^(["'`]).*\1$/.test(content) ? 1 : 0;
    const cellStart = start + (indices?.[1]?.[0] ?? 0) + padded.indexOf(content);
    cells.push(createValue(text, cellStart + quoteLength, cellStart + content.length - quoteLength, true));
  }
  return { start, end: index + match[0].length, cells };
}
