import type { Options, Report } from '../protocol';
import { analysisById } from './analyses';
import type { Context, Result } from './analysis';
import { controlsOf, parseOptions } from './options';

export interface Finished extends Result {
  report(): Report;
}

export async function runAnalysis(id: string, options: Options, context: Context): Promise<Finished> {
  const analysis = analysisById(id);
  const values = parseOptions(analysis, options);
  const result = await analysis.run(context, values);
  return {
    ...result,
    report: () => ({
      title: result.title,
      file: context.sources.main.name,
      controls: controlsOf(analysis, result, values),
      blocks: result.blocks(),
    }),
  };
}
