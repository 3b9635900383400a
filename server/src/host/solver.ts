import type { Solver } from '../engine/linear';
import { Refusal } from '../engine/refusal';
import { runtime } from '#highs-runtime';

let loading: Promise<Solver> | undefined;

/** HiGHS, loaded on first use: it is 3.5 MB of WebAssembly. */
export function loadSolver(): Promise<Solver> {
  return (loading ??= import('highs').then(async ({ default: loadHighs }): Promise<Solver> => {
    const highs = await loadHighs(runtime);
    const model = highs.createModel();
    model.options.set({ output_flag: false, presolve: 'off', solver: 'simplex' });
    return ({ costs, floor, rows }) => {
      const entries = rows.map(({ coefficients }) =>
        [...coefficients.entries()].filter(([, value]) => value !== 0),
      );
      let filled = 0;
      model.passModel({
        numCols: costs.length,
        numRows: rows.length,
        colCost: costs,
        colLower: costs.map(() => floor),
        colUpper: costs.map(() => highs.infinity),
        rowLower: rows.map(({ atLeast }) => atLeast),
        rowUpper: rows.map(() => highs.infinity),
        matrix: {
          format: 'csr',
          numRows: rows.length,
          numCols: costs.length,
          starts: [0, ...entries.map(({ length }) => (filled += length))],
          indices: entries.flat().map(([column]) => column),
          values: entries.flat().map(([, value]) => value),
        },
      });
      const { modelStatus } = model.run();
      if (modelStatus === highs.constants.modelStatus.infeasible) return undefined;
      if (modelStatus !== highs.constants.modelStatus.optimal)
        throw new Refusal(`The linear programme could not be solved (HiGHS status ${modelStatus}).`);
      return Array.from(model.getSolution().colValue);
    };
  }));
}
