import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile, { type Sheet } from 'read-excel-file/universal';

/**
 * The reader gives a formula that failed, or was never worked out, as an empty cell, which would count as 0. This
 * turns such cells into text first.
 */
function withFaultsAsText(bytes: Uint8Array): Uint8Array {
  const files = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  for (const name of Object.keys(files).filter((each) => each.includes('/worksheets/'))) {
    const xml = strFromU8(files[name])
      .replace(/(<(?:\w+:)?c\s[^>]*)\bt="e"/g, '$1t="str"')
      .replace(
        /<c (r="\w+")(?![^>]*\bt="str")[^>]*>(?:<f[^>]*\/>|<f[^>]*>[^<]*<\/f>)(?:<v ?\/>|<v><\/v>)?<\/c>/g,
        '<c $1 t="str"><v>a formula with no result</v></c>',
      );
    files[name] = strToU8(xml);
  }
  return zipSync(files, { level: 0 });
}

export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  return readXlsxFile(withFaultsAsText(bytes).buffer as ArrayBuffer);
}
