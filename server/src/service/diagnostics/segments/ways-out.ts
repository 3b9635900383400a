/** The changes under which a file with segments would have a grammar, where no one ranking fits it. */
import { Effort } from '../../../engine/effort';
import { unlessRefused } from '../../../engine/refusal';
import { settingEdit } from '../../../formats/edits/settings';
import { isConflict, type Finding, type Fix } from '../../../formats/finding';
import { writeMorpheme } from '../../../formats/segments/indices';
import type { Edit } from '../../../formats/text';
import { CHECK_EFFORT } from '../../study/limits';
import type { Counted } from '../../study/segments/counted';
import type { SegmentList } from '../../study/segments/of-words';
import { some } from '../../wording';
import { clonesFor } from './cloning';
import { conjunctionsFor } from './conjoining';
import { addingToList, addingToTableaux } from './cure-edits';
import { tried, type Case, type Conflict, type Cure } from './trial';

export interface Impasse extends Case {
  /** The edits that give the file one constraint more. */
  adding(cure: Cure): Edit[];
}

/** The fixes of one kind that have been tried and work, the best first. */
type Way = (impasse: Impasse, conflict: Conflict, effort: Effort) => Fix[];

/** Of each way. */
const MOST_OFFERED = 2;

const cloning: Way = (impasse, conflict, effort) =>
  clonesFor(impasse, conflict, effort).map((clone) => {
    const morphemes = clone.index.morphemes.map(writeMorpheme);
    const index = settingEdit(
      impasse.setup.document,
      'index',
      `${clone.index.name} = ${morphemes.join(', ')}`,
    );
    return {
      title: `Clone ${clone.original} for ${some(morphemes)}`,
      edits: [index, ...impasse.adding(clone)],
    };
  });

const conjoining: Way = (impasse, conflict, effort) =>
  conjunctionsFor(impasse, conflict, effort).map((cure) => ({
    title: `Add the conjunction ${cure.added.name}`,
    edits: impasse.adding(cure),
  }));

/** A way that keeps the words regular comes before one that lists exceptions. */
const WAYS: readonly Way[] = [conjoining, cloning];

/** A search that is refused as too large finds nothing. */
const orNone = (find: () => Fix[]): Fix[] => unlessRefused(find, () => []);

function waysOut(impasse: Impasse): Fix[] {
  const effort = new Effort(CHECK_EFFORT);
  const { conflict } = tried(impasse, impasse.phonology, effort);
  if (!conflict) return [];
  return WAYS.flatMap((way, w) =>
    orNone(() => way(impasse, conflict, effort.share(1 / (WAYS.length - w)))).slice(0, MOST_OFFERED),
  );
}

/** Adds the ways out to the conflicts, as their first fixes. */
export function withWaysOut(findings: readonly Finding[], impasse: Impasse | undefined): Finding[] {
  const fixes = impasse && findings.some(isConflict) ? orNone(() => waysOut(impasse)) : [];
  return findings.map((finding) =>
    fixes.length > 0 && isConflict(finding)
      ? { ...finding, fixes: [...fixes, ...(finding.fixes ?? [])] }
      : finding,
  );
}

/** Nothing where its constraints are those of another file. */
export function impasseOfList(list: SegmentList): Impasse | undefined {
  const { setup, phonology, study } = list;
  const { hierarchy, ranking, constraints } = study.document.settings;
  if (hierarchy && !ranking && !constraints) return undefined;
  const { settlement, attested } = list.settle();
  return {
    setup,
    phonology,
    attested: [...attested.keys()].filter((each) => !settlement.varying.has(each)),
    restrictions: study.problem.restrictions,
    adding: (cure) => addingToList(study.document, cure),
  };
}

/** Nothing unless OT Lab counts all their marks. */
export function impasseOfTableaux(counted: Counted): Impasse | undefined {
  const { setup, phonology, sheet, tables, byHand, settlement } = counted;
  if (byHand.length > 0 || tables.length < sheet.tables.length) return undefined;
  return {
    setup,
    phonology,
    attested: tables
      .flatMap(({ attestation }) => attestation ?? [])
      .filter((each) => !settlement.varying.has(each)),
    restrictions: sheet.restrictions,
    adding: (cure) => addingToTableaux(counted, cure),
  };
}
