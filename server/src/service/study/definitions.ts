import { combinationInWords, definitionInWords } from '../../formats/segments/in-words';
import { definitionOf, grammarBehind } from './grammars';
import { segmentsOfFile } from './load';
import { documentOf, type Sources } from './sources';

/** Says in words what each of a file's constraints counts, where that is known. */
export function definerOf(sources: Sources): (name: string) => string | undefined {
  const segments = segmentsOfFile(sources);
  const grammar = grammarBehind(documentOf(sources.main), sources.linked);
  return (name) => {
    if (!segments) return grammar && definitionOf(name, grammar);
    const { definition = [], combination } = segments.constraints.find((each) => each.name === name) ?? {};
    return definition.length > 0
      ? definitionInWords(definition)
      : combination && combinationInWords(combination, segments.phonology.names);
  };
}
