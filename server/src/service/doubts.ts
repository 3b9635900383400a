import type { Code, Finding } from '../formats/finding';
import { similarNames } from './checks/layout';
import { checkNotation } from './checks/words';
import { compiled, grammarFileOf } from './grammars';
import { documentOf, located, type Source, type Sources } from './sources';

/** The findings that say a file may not mean what its author thinks. */
const DOUBTS: readonly Code[] = ['read-as', 'title', 'similar-name', 'unlisted-rhyme', 'split-symbol'];
const MOST_DOUBTS = 5;

const among = (source: Source, findings: readonly Finding[]): string[] =>
  findings
    .filter(({ code }) => DOUBTS.includes(code))
    .slice(0, MOST_DOUBTS)
    .map((finding) => located(source, finding));

/** The doubts about the grammar that the main file names, each with its file and line. */
export function doubtsOfGrammar({ linked }: Sources): string[] {
  const file = linked.grammar && grammarFileOf(linked);
  return file ? among(linked.grammar as Source, [...file.findings, ...compiled(file).findings]) : [];
}

/** All the doubts that a result rests on. */
export function doubtsOf(sources: Sources): string[] {
  const document = documentOf(sources.main);
  const more =
    document.kind === 'tableaux'
      ? similarNames(document)
      : document.kind === 'words'
        ? checkNotation(document)
        : document.kind === 'grammar'
          ? compiled(document).findings
          : [];
  return [...among(sources.main, [...document.findings, ...more]), ...doubtsOfGrammar(sources)];
}
