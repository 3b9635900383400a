import type { Options, Report } from '../protocol';
import { abridged, accountOf, spelledOut, type Note } from './account';
import { analysisById } from './analyses';
import { Question, type Context, type Result } from './analysis';
import { controlsOf, parseOptions } from './options';
import { actions, text } from './views/blocks';

export interface Finished extends Result {
  report(): Report;
}

/** Runs an analysis. The account of how its files were read is added here, so that none can forget it. */
export async function runAnalysis(id: string, options: Options, context: Context): Promise<Finished> {
  const analysis = analysisById(id);
  const values = parseOptions(analysis, options);
  const result = await analysis.run(context, values);
  const { main } = context.sources;
  const { name, format } = main;
  const account = accountOf(context.sources, result.leftOut);
  const shown = abridged(account);
  const isListed = ({ source }: Note): boolean =>
    result.listsFindings === true && (source === main || source === context.sources.linked.grammar);
  const reading =
    format === 'ot-peer' && analysis.kinds.includes('tableaux')
      ? [/\.xlsx$/i.test(name) ? 'sheet' : /\.OTGrammar$/i.test(name) ? 'pairs' : 'apriori', 'faithfulness']
      : [];
  return {
    ...result,
    json: () => ({ ...result.json(), ...(account.length > 0 && { readAs: account.map(spelledOut) }) }),
    notes: [...shown.map(spelledOut), ...(result.notes ?? [])],
    report: () => ({
      title: result.title,
      file: name,
      controls: controlsOf(analysis, { controls: [...(result.controls ?? []), ...reading] }, values),
      readAs: shown
        .filter((note) => !isListed(note))
        .map((note) => ({
          text: spelledOut(note),
          line: note.source === main && !main.findings ? note.span.line : undefined,
        })),
      blocks: result.blocks(),
    }),
  };
}

/** The report for the panel, where a question is shown with the means to answer it. */
export async function reportFor(id: string, options: Options, context: Context): Promise<Report> {
  try {
    return (await runAnalysis(id, options, context)).report();
  } catch (error) {
    if (!(error instanceof Question)) throw error;
    const analysis = analysisById(id);
    const blocks = [text(error.message, 'warning'), actions(...(error.answers.actions ?? []))];
    return {
      title: analysis.command ?? id,
      file: context.sources.main.name,
      controls: controlsOf(analysis, error.answers, parseOptions(analysis, options)),
      readAs: [],
      blocks,
    };
  }
}
