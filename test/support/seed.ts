import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 2002), numRuns: Number(process.env.RUNS ?? 150) });
