/** What a document can have besides its tableaux. */
import { conflictUnder } from '../../../engine/ot/conflict';
import { evidenceFrom } from '../../../engine/ot/evidence';
import { hasHiddenStructure, comparativeRows } from '../../../engine/ot/rows';
import { Refusal } from '../../../engine/refusal';
import { type Common, commonTo } from '../../../engine/search/parsings';
import { stressGrammarFile } from '../../../formats/fsot/built-in';
import { definitionInWords, combinationInWords } from '../../../formats/segments/in-words';
import { hasSegments } from '../../../formats/segments/settings';
import { grammarFileOf, definitionOf } from '../../study/grammars';
import { quickParsings } from '../../study/parsings';
import { soundFileOf } from '../../study/sound-file';
import { type Sources, documentOf } from '../../study/sources';
import type { Study } from '../../study/study';
import { varyingData } from '../../study/variation';
import { MOST_EDGES, graphView } from '../../views/graph';
import { hasseDiagram, argumentsInWords } from '../../views/hasse';
import { byName } from './exercise';
import type { Part } from './tableaux';

/** Of the constraints that the tableaux show. They are in alphabetical order, which gives no ranking away. */
export function definitionsIn(parts: readonly Part[], names: readonly string[], sources: Sources): Part[] {
  const shown = new Set(
    parts.flatMap(({ item }) => (item.kind === 'tableau' ? item.columns.map(({ name }) => name) : [])),
  );
  const define = definerOf(sources);
  const definitions = names
    .filter((name) => shown.has(name))
    .sort(byName)
    .flatMap((name): Part[] => {
      const text = define(name);
      return text ? [{ item: { kind: 'definition', text: `${name}: ${text}`, names: [name] } }] : [];
    });
  if (definitions.length > 0) return definitions;
  throw new Refusal(
    '--definitions: These constraints have none. They get them from “segments:” or “grammar:”.',
  );
}

function definerOf(sources: Sources): (name: string) => string | undefined {
  const { kind, settings } = documentOf(sources.main);
  if (hasSegments(settings)) {
    const { constraints, phonology } = soundFileOf(sources);
    return (name) => {
      const { definition = [], combination } = constraints.find((each) => each.name === name) ?? {};
      return definition.length > 0
        ? definitionInWords(definition)
        : combination && combinationInWords(combination, phonology.names);
    };
  }
  const grammar = grammarFileOf(sources.linked) ?? (kind === 'words' ? stressGrammarFile() : undefined);
  return (name) => grammar && definitionOf(name, grammar);
}

/** The diagram of what the data prove, and the same in words. */
export function hasseOf(study: Study): Part[] {
  const varying = varyingData(study);
  const problem = { ...study.problem, data: study.problem.data.filter((datum) => !varying.has(datum)) };
  const { constraints: names, restrictions } = problem;
  const refusal = (reason: string): Refusal => new Refusal(`--hasse: ${reason}, so there is no diagram.`);
  let common: Common;
  if (problem.data.some(hasHiddenStructure)) {
    const parsings = quickParsings(problem, study);
    if (!parsings?.length)
      throw refusal(parsings ? 'No ranking fits' : 'These data can be parsed in too many ways');
    common = commonTo(parsings, names.length);
  } else {
    const rows = comparativeRows(problem);
    if (conflictUnder(restrictions, rows, names.length)) throw refusal('No ranking fits');
    common = evidenceFrom(rows, problem);
  }
  const drawing = hasseDiagram(common, names);
  if (drawing.edges.length === 0) throw refusal('The data prove no ranking');
  if (drawing.edges.length > MOST_EDGES) throw refusal('The arguments are too many to draw');
  const text = `The data prove: ${argumentsInWords(common, names).join('; ')}.`;
  return [{ item: graphView(drawing) }, { item: { kind: 'paragraph', text, names } }];
}
