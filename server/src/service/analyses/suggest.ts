import * as z from 'zod';
import { isSpent, unlessSpent, upTo } from '../../engine/effort';
import type { Stock } from '../../engine/induction/space/space';
import { range } from '../../engine/lists';
import { fromOrder } from '../../engine/ot/hierarchy';
import type { Segment } from '../../engine/phonology/features/segment';
import { overtOf } from '../../engine/phonology/forms/form';
import { Refusal } from '../../engine/refusal';
import { picksJust, type Judgment } from '../../engine/search/judgment';
import { settingEdit } from '../../formats/edits/settings';
import { definitionInWords } from '../../formats/segments/in-words';
import type { Edit, Span } from '../../formats/text';
import type { Block } from '../../protocol';
import type { Analysis } from '../contract/analysis';
import { effortOption } from '../contract/options';
import { addingConstraint, addingDefined, caseOf } from '../diagnostics/repairs/new-constraint';
import { suggestionsFor } from '../../engine/induction/suggest';
import { definitionOf, grammarFileOf } from '../study/grammars';
import { studyOf } from '../study/load';
import { judgmentOf } from '../study/outputs';
import { stockOf, textOf } from '../study/paradigms/stock';
import { writeRanking } from '../study/ranking-line';
import type { Sources } from '../study/sources';
import { inLetters, type Study } from '../study/study';
import { actions, heading, text } from '../views/blocks';

const MOST_OFFERED = 3;

const MAY_BE_ENOUGH =
  'The search for a ranking of your own constraints stopped at its limit, so it is open whether a new one is needed.';
const CUT_SHORT = 'The search for a constraint stopped at its limit, so it may have missed some.';

interface Suggested {
  readonly name: string;
  readonly definition: string;
  readonly meaning: string;
  readonly ranking: string;
  readonly tie?: string;
  readonly edits: readonly Edit[];
}

/** The suggestions of a search, and whether it stopped at its limit. */
type Sought = readonly [found: readonly Suggested[], isCutShort: boolean];

/** Whether a search stopped before it was known if some ranking makes each marked form the only winner. */
const isUndecided = ({ conflict, order, ties }: Judgment): boolean => !conflict && !(order && ties);

const stillTies = (input: string, rival: string, winner: string): string =>
  `For /${input.replace(/^\/|\/.*$/g, '')}/, ${rival} still ties with ${winner}, so a second constraint is needed.`;

/** Constraints on the file's segments, which are made up for it. */
function inventedFor(study: Study, sources: Sources): Suggested[] {
  const { segments, claim, problem, document } = study;
  const whole = caseOf(study);
  if (!whole) throw new Refusal(`${sources.main.name}: ${whyNone(study)}`);
  const fallback = segments!.parsing().chosen.order ?? range(problem.constraints.length);
  const inputs = new Map(
    [...segments!.parsing().attested].map(([each, [datum]]) => [each, datum.tableau.input]),
  );
  const stockFor = (inventory: readonly Segment[]): Stock => stockOf(segments!.setup, inventory);
  return suggestionsFor(whole, claim, fallback, MOST_OFFERED, stockFor).map((found) => {
    const [{ name }, definition] = [found, textOf(found)];
    const defining = name === definition ? [] : [settingEdit(document, 'define', `${name} = ${definition}`)];
    return {
      name,
      definition,
      meaning: definitionInWords(found.definition),
      ranking: writeRanking(found.ranking, [...problem.constraints, name]),
      tie:
        found.tie && stillTies(inputs.get(found.tie[0])!, found.tie[1].overt, overtOf(found.tie[0].forms[0])),
      edits: [...defining, ...addingDefined(study, name, found)],
    };
  });
}

function whyNone({ segments, phonology }: Study): string {
  if (!segments)
    return 'A new constraint has to mark forms by their sounds, and these forms are only labels. If they are in the IPA, add “segments: ipa”, or use Count the Marks for Me.';
  return phonology && segments.setup.document.kind === 'words'
    ? 'This list takes its constraints from a hierarchy file, which other lists may share. Give it a ranking line of its own.'
    : 'A new constraint has to beat the candidates that have no row too, and marks that are typed by hand say nothing of those. Give each column a definition, and each tableau an input that Gen can take.';
}

/** Those of a grammar's other constraints with which a ranking fits. One that leaves a tie must at least end a conflict. */
function spareFor(study: Study, { conflict }: Judgment, sources: Sources): Sought {
  const { spare, problem } = study;
  let isCutShort = false;
  const found = spare!.names.flatMap((name): Suggested[] => {
    const wider = { ...spare!.adding([name]), claim: undefined };
    const judgment = unlessSpent(
      () => judgmentOf(wider),
      () => undefined,
    );
    isCutShort ||= !judgment || isUndecided(judgment);
    const [tie] = judgment?.ties ?? [];
    if (!judgment?.order || !judgment.ties || (tie && !conflict)) return [];
    const ranking = fromOrder(judgment.order);
    const heard = ({ overt }: { overt: string }): string => inLetters(overt, tie.datum, wider);
    const marksOf = ({ span }: { span: Span }): number =>
      wider.parsedRows!.get(span.line)?.candidate.violations.at(-1) ?? 0;
    return [
      {
        name,
        definition: name,
        meaning: definitionOf(name, grammarFileOf(sources.linked)!) ?? '',
        ranking: writeRanking(ranking, [...problem.constraints, name]),
        tie: tie && stillTies(tie.datum.tableau.input, heard(tie.rival), heard(tie.winner)),
        edits: addingConstraint(study, name, ranking, marksOf),
      },
    ];
  });
  found.sort((a, b) => Number(Boolean(a.tie)) - Number(Boolean(b.tie)));
  return [found.slice(0, MOST_OFFERED), isCutShort];
}

function verdictOn(found: readonly Suggested[], isCutShort: boolean, { spare }: Study): Block {
  if (found[0]?.tie)
    return text(
      'No one constraint was found that is enough. Each of these makes every marked form a winner. Add one, and a second is suggested for the ties that are left.',
      'warning',
    );
  if (found.length > 0)
    return text(
      `Each of these makes every marked form the only winner among all its candidates${found.some(({ tie }) => tie) ? ', but for the ties that it names' : ''}.`,
      'good',
    );
  const [none, why] = spare
    ? ['No other constraint of the grammar', 'It may take two, or a new one in a .fsot file.']
    : ['No one simple constraint', 'It may take two, or one that looks further than a segment’s neighbours.'];
  return text(`${none} was found that makes every marked form win.${isCutShort ? '' : ` ${why}`}`, 'warning');
}

const options = z.object({ effort: effortOption(300) });

export const suggest: Analysis<typeof options> = {
  id: 'suggest',
  summary: 'find the simplest constraints that let all the marked winners win',
  command: 'Suggest a Constraint',
  kinds: ['tableaux', 'words'],
  question: 'grammar',
  options,
  fields: () => ['effort'],
  run({ sources }, settings) {
    const study = studyOf(sources, { unchecked: true });
    const judgment = judgmentOf(study);
    const { outputs, order, losses, ties } = judgment;
    const variant = outputs.find(({ varies }) => varies)?.data[0].tableau.input;
    if (variant)
      throw new Refusal(
        `${sources.main.name}: ${variant} has several winners, and no one ranking gives free variation. Keep one of them to have a constraint suggested.`,
      );
    const isNeeded = !order || losses.length > 0 || ties?.length !== 0;
    const reranked = isNeeded && study.claim && order && fromOrder(order);
    const enough =
      reranked && picksJust(outputs, reranked)
        ? writeRanking(reranked, study.problem.constraints)
        : undefined;
    // A made-up constraint can keep the analyst's order, so it is sought even where another order is enough.
    const isSought = isNeeded && (!enough || caseOf(study) !== undefined);
    const search = (): Sought =>
      study.spare ? spareFor(study, judgment, sources) : [inventedFor(study, sources), isSpent()];
    const [found, isCutShort] = isSought ? upTo(settings.effort * 1e6, search) : [[], false];
    const isOpen = !enough && isUndecided(judgment);
    return {
      title: 'Suggested constraints',
      json: () => ({
        needed: isOpen ? null : isNeeded && !enough,
        reranking: enough,
        suggestions: found.map((each) => ({ ...each, edits: undefined })),
        complete: !isCutShort,
      }),
      blocks: () => [
        ...(isOpen ? [text(MAY_BE_ENOUGH, 'warning')] : []),
        ...(enough
          ? [
              text(`No new constraint is needed. Your own are enough in another order: ${enough}.`, 'good'),
              actions({ kind: 'setting', title: 'Write as the ranking line', key: 'ranking', value: enough }),
              ...(found.length > 0 ? [text('To keep your order instead, add one of these above it.')] : []),
            ]
          : [
              isNeeded
                ? verdictOn(found, isCutShort, study)
                : text('Every marked winner wins already, so no constraint is missing.', 'good'),
            ]),
        ...(isCutShort ? [text(CUT_SHORT, 'warning')] : []),
        ...found.flatMap(({ name, definition, meaning, ranking, tie, edits }): Block[] => [
          heading(name === definition ? name : `${name} = ${definition}`),
          text(tie ? `${meaning} ${tie}` : meaning),
          text(ranking, 'quiet'),
          actions({ kind: 'edits', title: `Add ${name}`, edits }),
        ]),
      ],
    };
  },
};
