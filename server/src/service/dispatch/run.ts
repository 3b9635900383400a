import { spendingInTurn, onSameBudget } from '../../engine/effort';
import { Refusal, unlessRefused } from '../../engine/refusal';
import type { Answer, Block, Options, Report, RunRequest } from '../../protocol';
import { abridged, accountOf, qualified, spelledOut, type Note } from '../diagnostics/account';
import { draftDerivations } from '../study/load';
import { analysisById } from './analyses';
import { Question, type Analysis, type Context, type Result, type Destination } from '../contract/analysis';
import { forDerivations } from './derivations';
import { formOfFlags, type FilledForm, formOfPanel, withControls, formOfGiven } from './form';
import { parseOptions } from './options';
import { actions, text } from '../views/blocks';
import { effortOfAnalysis } from '../requests';

export interface Finished extends Result {
  report(): Report;
}

/** Where a file is too large to resolve, the analysis itself says so. */
function suited(analysis: Analysis, { sources }: Context): Analysis {
  const derived = unlessRefused(
    () => draftDerivations(sources),
    () => undefined,
  );
  return derived ? forDerivations(analysis, derived) : analysis;
}

/** Runs an analysis for the command line. */
export function runAnalysis(id: string, options: Options, context: Context): Promise<Finished> {
  return spendingInTurn(effortOfAnalysis(context.sources), () => {
    const analysis = suited(analysisById(id), context);
    return finish(analysis, formOfFlags(analysis, options, context.sources), context);
  });
}

/** Runs one for an editor, where a refusal comes with the means to answer it. */
export const answerFor = (request: RunRequest, context: Context): Promise<Answer> =>
  spendingInTurn(effortOfAnalysis(context.sources), () => answer(request, context));

async function answer(
  { analysis: id, options, bases, isCancelled }: RunRequest,
  context: Context,
): Promise<Answer> {
  const analysis = suited(analysisById(id), context);
  let settled: FilledForm | undefined;
  try {
    settled = formOfPanel(analysis, options, context.sources, bases);
    if (isCancelled) throw new Refusal('The run was cancelled.');
    return { report: (await finish(analysis, settled, context)).report() };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const form = withControls(analysis, settled ?? formOfGiven(analysis, options, bases));
    if (!settled || !(error instanceof Question))
      return { refusal: error.message, form, isUnsettled: !settled };
    const blocks = [text(error.message, 'warning'), actions(...error.actions)];
    return {
      report: {
        ...form,
        title: analysis.command ?? id,
        file: context.sources.main.name,
        readAs: [],
        blocks,
        asks: true,
      },
    };
  }
}

/** The account of how the files were read is added here, so that no analysis can forget it. */
async function finish(analysis: Analysis, settled: FilledForm, context: Context): Promise<Finished> {
  const result = await analysis.run(context, parseOptions(analysis, settled.options));
  const { main } = context.sources;
  const account = accountOf(context.sources, result.leftOut, { analysis, options: settled.options });
  const blocks = onSameBudget((): Block[] => qualified(result.blocks(), account));
  const shown = abridged(account);
  const isListed = ({ source }: Note): boolean =>
    result.listsFindings === true && (source === main || source === context.sources.linked.grammar);
  return {
    ...result,
    blocks,
    output: result.output && onSameBudget((destination?: Destination) => result.output!(destination)),
    json: onSameBudget(() => ({
      ...result.json(),
      ...(account.length > 0 && { readAs: account.map(spelledOut) }),
    })),
    notes: [...shown.map(spelledOut), ...(result.notes ?? [])],
    report: () => ({
      title: result.title,
      file: main.name,
      ...withControls(analysis, settled, result.choices),
      readAs: shown
        .filter((note) => !isListed(note))
        .map((note) => ({
          text: spelledOut(note),
          line: note.source === main && !main.findings ? note.span.line : undefined,
        })),
      blocks: blocks(),
    }),
  };
}
