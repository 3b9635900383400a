import { phonologyOf, following } from '../../../engine/phonology/theory';
import type { Sheet } from '../../../formats/sheet/sheet';
import { indexOfSheet } from '../companions';
import { sheetStudy } from '../of-tableaux';
import { overGen } from '../over-gen';
import type { Selection, Study } from '../study';
import { identifiedIn, type Counted } from './counted';
import type { SegmentPhonology } from '../../../engine/phonology/phonology';

/** The constraints at work in an evaluation by some of them. */
export function phonologyBy(
  { sheet, theory, phonology }: Counted,
  only?: readonly string[],
): SegmentPhonology {
  const named = new Set(only?.map((name) => indexOfSheet(sheet).find(name)));
  return only ? phonologyOf(following(theory, (c) => named.has(c))) : phonology;
}

/** The study of tableaux that OT Lab counts. Columns that are counted by hand say nothing of other candidates, so it is then of the rows. */
export function countedStudy(sheet: Sheet, counted: Counted, { unchecked, only }: Selection): Study<Sheet> {
  const { settlement } = counted;
  const rows = sheetStudy(sheet);
  const findings = [
    ...counted.faults,
    ...counted.findings.filter(({ code }) => !unchecked || code !== 'miscounted'),
  ];
  if (counted.byHand.length > 0) return { ...rows, findings };
  const phonology = phonologyBy(counted, only);
  const over = (isSettled: boolean): Study<Sheet> =>
    overGen(rows, { phonology, tables: identifiedIn(counted, phonology, isSettled) }, false);
  let settled: Study | undefined;
  const isOpen = only !== undefined || settlement.fits === undefined;
  return {
    ...over(false),
    findings,
    setup: counted.setup,
    parsed: isOpen ? undefined : () => (settled ??= over(true)),
  };
}
