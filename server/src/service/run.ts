import type { Options, Report } from '../protocol';
import { analysisById } from './analyses';
import { Question, type Context, type Result } from './analysis';
import { doubtsOf } from './doubts';
import { actions, text } from './views/blocks';
import { controlsOf, parseOptions } from './options';

export interface Finished extends Result {
  report(): Report;
}

export async function runAnalysis(id: string, options: Options, context: Context): Promise<Finished> {
  const analysis = analysisById(id);
  const values = parseOptions(analysis, options);
  const result = await analysis.run(context, values);
  const { name, note, format } = context.sources.main;
  // `check` lists these among its findings. Any other result rests on them, so it repeats them.
  const doubts = id === 'check' ? [] : doubtsOf(context.sources);
  const reading =
    format === 'ot-peer' && analysis.kinds.includes('tableaux')
      ? [/\.xlsx$/i.test(name) ? 'sheet' : /\.OTGrammar$/i.test(name) ? 'pairs' : 'apriori', 'faithfulness']
      : [];
  return {
    ...result,
    json: () => ({ ...result.json(), ...(note && { note }), ...(doubts.length > 0 && { readAs: doubts }) }),
    notes: [...doubts, ...(result.notes ?? [])],
    report: () => ({
      title: result.title,
      file: name,
      controls: controlsOf(analysis, { controls: [...(result.controls ?? []), ...reading] }, values),
      blocks: [...[note ?? [], doubts].flat().map((each) => text(each, 'quiet')), ...result.blocks()],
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
      blocks,
    };
  }
}
