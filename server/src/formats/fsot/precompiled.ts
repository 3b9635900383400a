/** The built-in grammars are compiled when OT Lab is built, and travel in the bundle as JSON. */
import { arc, type Fst, type Marks } from '../../engine/fst/machine';
import type { Constraint } from '../../engine/grammar/constraint';
import { once } from '../../engine/lists';
import type { Finding } from '../finding';
import { compileGrammar, type Compiled } from './compile';
import type { GrammarFile } from './read';

/** By a grammar's text: what `writeCompiled` made of it. The build defines this, so the sources alone lack it. */
declare const PRECOMPILED: Readonly<Record<string, string>> | undefined;

interface StoredFst {
  readonly arcs: readonly (readonly [input: string, output: string, to: number, weight?: Marks][])[];
  readonly final: readonly number[];
}

interface Stored {
  readonly gen: StoredFst;
  readonly surface: StoredFst;
  readonly constraints: readonly (Omit<Constraint, 'machine'> & { readonly machine: StoredFst })[];
  readonly structure: readonly string[];
  readonly sets: readonly [string, readonly string[]][];
  readonly findings: readonly Finding[];
}

const stored = ({ arcs, final }: Fst): StoredFst => ({
  arcs: arcs.map((from) =>
    from.map(({ input, output, to, weight }) => (weight ? [input, output, to, weight] : [input, output, to])),
  ),
  final: final.map(Number),
});

const restored = ({ arcs, final }: StoredFst): Fst => ({
  arcs: arcs.map((from) => from.map((parts) => arc(...parts))),
  final: final.map(Boolean),
});

/** Compiles a grammar to JSON. It throws if the file has an error. */
export function writeCompiled(file: GrammarFile): string {
  const { grammar, findings } = compileGrammar(file);
  if (!grammar) throw new Error([...file.findings, ...findings].map(({ message }) => message).join('\n'));
  return JSON.stringify({
    gen: stored(grammar.gen),
    surface: stored(grammar.surface),
    constraints: grammar.constraints.map((each) => ({ ...each, machine: stored(each.machine) })),
    structure: [...grammar.structure],
    sets: [...grammar.sets],
    findings,
  } satisfies Stored);
}

/** What `writeCompiled` made of a file. Few jobs need the machines of its statements, which are built on request. */
export function readCompiled(json: string, file: GrammarFile): Compiled {
  const { gen, surface, constraints, structure, sets, findings } = JSON.parse(json) as Stored;
  const machines = once(() => compileGrammar(file).machines);
  return {
    grammar: {
      gen: restored(gen),
      constraints: constraints.map((each) => ({ ...each, machine: restored(each.machine) })),
      surface: restored(surface),
      structure: new Set(structure),
      sets: new Map(sets),
    },
    get machines() {
      return machines();
    },
    findings,
  };
}

/** The grammar of a file that has the very text of a built-in one, if the build has compiled it. */
export function precompiled(file: GrammarFile): Compiled | undefined {
  const known = typeof PRECOMPILED === 'undefined' ? [] : Object.entries(PRECOMPILED);
  const text = file.lines.join('\n');
  const [, json] = known.find(([own]) => own === text) ?? [];
  return json === undefined ? undefined : readCompiled(json, file);
}
