import { following } from '../../../engine/phonology/theory';
import type { Finding } from '../../../formats/finding';
import type { Token } from '../../../formats/text';
import type { Sheet } from '../../../formats/sheet/sheet';
import { sheetStudy } from '../of-tableaux';
import { overGen } from '../over-gen';
import type { Sources } from '../sources';
import type { Selection, Study } from '../study';
import { identifiedIn, type Counted, counted, unseenInRows } from './counted';
import { isReduplicated } from './setup';
import { phonologyIn } from './steps';

/** The study of tableaux that OT Lab counts. Columns that are counted by hand say nothing of other candidates, so it is then of the rows. */
export function countedStudy(sheet: Sheet, sources: Sources, { unchecked, only }: Selection): Study<Sheet> {
  const own = counted(sheet, sources);
  const { setup, theory, constraints, byHand, settlement, tables } = own;
  const rows = sheetStudy(sheet);
  const named = new Set(only?.map((name) => rows.index.find(name)));
  const phonology = only
    ? phonologyIn(
        sheet,
        following(theory, (c) => named.has(c)),
      )
    : own.phonology;
  const over = (isChosen: boolean): Study<Sheet> =>
    overGen(rows, { phonology, tables: identifiedIn(own, phonology, isChosen) }, false);
  const study = byHand.length > 0 ? rows : over(false);
  const dataOf = new Map(study.entries.map(({ table, data }) => [table, data]));
  const attested = new Map(
    tables.flatMap(({ table, attestation }) =>
      attestation ? [[attestation, dataOf.get(table)!] as const] : [],
    ),
  );
  const shared = {
    segments: {
      setup,
      theory,
      constraints,
      phonology,
      byHand,
      settle: () => ({ settlement, attested }),
    },
    parsedRows: new Map(tables.flatMap(({ readings }) => [...readings])),
    findings: [
      ...own.faults,
      ...own.findings.filter(({ code }) => !unchecked || code !== 'miscounted'),
      ...takenOnTrust(own),
      ...unseenInRows(own, phonology).findings,
    ],
  };
  let parsed: Study | undefined;
  const isOpen = byHand.length > 0 || only !== undefined || settlement.fits === undefined;
  return {
    ...study,
    ...shared,
    parsed: isOpen ? undefined : () => (parsed ??= { ...over(true), ...shared }),
  };
}

/** The notes on the columns and the tableaux whose marks OT Lab cannot count. */
function takenOnTrust({ constraints, byHand, sheet }: Counted): Finding[] {
  const note = ({ span }: Token, message: string): Finding => ({ code: 'hand-counted', span, message });
  return [
    ...byHand
      .map((c) => constraints[c])
      .filter(({ combination }) => !combination)
      .map(({ name, token }) =>
        note(
          token,
          `${name} has no definition, so its marks stay as they are typed, and only the listed candidates are sure to lose.`,
        ),
      ),
    ...sheet.tables
      .filter(({ input }) => isReduplicated(input))
      .map(({ input }) =>
        note(input, 'Gen cannot copy, so the marks of this tableau stay as they are typed.'),
      ),
  ];
}
