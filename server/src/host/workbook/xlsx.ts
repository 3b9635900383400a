import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readSheet } from 'read-excel-file/universal';
import { LIMITS } from '../../formats/limits';
import { typesetCells } from './rich-text';
import { scan, surveyOf, type SheetSurvey } from './survey';

export interface Worksheet {
  readonly name: string;
  readonly isHidden: boolean;
  readonly survey: SheetSurvey;
  /** Its cells by row. That takes memory for every cell up to the farthest, so look at the survey first. */
  values(): Promise<unknown[][]>;
  /** The cells that show something other than their values. */
  typeset(): ReturnType<typeof typesetCells>;
}

const ONLY_FORMATTED = /<c r="[^<>]*\/>/g;
const EMPTY_ROW = /<row r="[^<>]*(?:\/>|><\/row>)/g;

/** Surveys a sheet, and drops its empty formatted cells if they reach far, since read-excel-file would allocate them all. */
function surveyed(sheet: Uint8Array): [Uint8Array, SheetSurvey] {
  const survey = surveyOf(sheet);
  if (survey.spanned <= LIMITS.sheetCells) return [sheet, survey];
  const bare = strToU8(strFromU8(sheet).replace(ONLY_FORMATTED, '').replace(EMPTY_ROW, ''));
  return [bare, surveyOf(bare)];
}

/** The sheets of cells in a workbook, without its charts. Nothing if it unpacks to more than the limit. */
export function worksheetsOf(bytes: Uint8Array): Worksheet[] | undefined {
  let unpacked = 0;
  const isRead = (name: string): boolean =>
    /^xl\/(?!chart|drawings|pivot|theme|calcChain).*\.(xml|rels)$/.test(name);
  // This pass only adds up the sizes, and unpacks nothing.
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (isRead(name)) unpacked += originalSize;
      return false;
    },
  });
  if (unpacked > LIMITS.workbookBytes) return undefined;
  const parts = unzipSync(bytes, { filter: ({ name }) => isRead(name) });

  const paths = new Map<string, string>();
  scan(parts['xl/_rels/workbook.xml.rels'], {
    open(_, attribute) {
      if (attribute('Type').endsWith('/worksheet'))
        paths.set(attribute('Id'), attribute('Target').replace(/^(\/xl\/)?/, 'xl/'));
    },
  });
  const sheetPaths = new Set(paths.values());
  const shared = Object.fromEntries(Object.entries(parts).filter(([path]) => !sheetPaths.has(path)));
  const sheets: Worksheet[] = [];
  scan(parts['xl/workbook.xml'], {
    open(tag, attribute) {
      const path = tag === 'sheet' ? paths.get(attribute('id')) : undefined;
      if (!path || !sheetPaths.delete(path)) return;
      const name = attribute('name');
      const [cells, survey] = surveyed(parts[path]);
      sheets.push({
        name,
        isHidden: /hidden/i.test(attribute('state')),
        survey,
        values: () => readSheet(zipSync({ ...shared, [path]: cells }, { level: 0 }).buffer, name),
        typeset: () => typesetCells(cells, parts['xl/sharedStrings.xml'], parts['xl/styles.xml']),
      });
    },
  });
  return sheets;
}
