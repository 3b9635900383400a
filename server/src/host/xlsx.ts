import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile, { type Sheet } from 'read-excel-file/universal';

/** A cell that has content, with its namespace prefix and its attributes. */
const CELL = /<((?:\w+:)?)c(\s[^<>]*[^/<>])>((?:[^<]|<(?!\/?(?:\w+:)?c[\s>]))*)<\/\1c>/g;

function asText(cell: string, prefix: string, attributes: string, content: string): string {
  const [, type] = /\bt="(\w+)"/.exec(attributes) ?? [];
  const [saved, value] = /<(?:\w+:)?v\b[^>]*>([^<]*)/.exec(content) ?? [];
  // A formula may well give the empty string, which is saved as text.
  const isUnsaved =
    /<(?:\w+:)?f\b/.test(content) && !value && !(saved && type === 'str') && type !== 'inlineStr';
  if (type !== 'e' && !isUnsaved) return cell;
  return `<${prefix}c${attributes.replace(/\st="\w+"/, '')} t="str"><${prefix}v>${value || 'a formula with no result'}</${prefix}v></${prefix}c>`;
}

/**
 * The reader gives a formula that failed, or was never worked out, as an empty cell, which would count as 0. This
 * turns such cells into text first.
 */
function withFaultsAsText(bytes: Uint8Array): Uint8Array {
  const files = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  for (const name of Object.keys(files).filter((each) => each.includes('/worksheets/'))) {
    files[name] = strToU8(strFromU8(files[name]).replace(CELL, asText));
  }
  return zipSync(files, { level: 0 });
}

export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  return readXlsxFile(withFaultsAsText(bytes).buffer as ArrayBuffer);
}
