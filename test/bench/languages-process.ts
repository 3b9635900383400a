/** Runs one learner on all 124 languages in this one process, and prints how many runs succeed. */
import { readFileSync } from 'node:fs';
import { threadedContext } from '../../server/src/host/context';
import { THREADS } from '../../server/src/host/node';
import { runAnalysis } from '../../server/src/service';

async function main([path, options]) {
  let successes = 0;
  for (const text of JSON.parse(readFileSync(path, 'utf8'))) {
    const sources = {
      main: { name: 'language', format: 'ot-data', text },
      linked: {},
      given: {},
      companions: {},
    };
    const context = threadedContext({ sources, visual: false, progress() {} }, { ...THREADS, cores: 1 });
    const result = (
      await runAnalysis('learn', { constraints: 'tesar-smolensky', ...JSON.parse(options) }, context)
    ).json();
    successes += (result.runs ?? [result]).filter(({ converged }) => converged).length;
  }
  console.log(successes);
}

void main(process.argv.slice(2));
