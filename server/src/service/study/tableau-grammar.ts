import type { Grammar } from '../../engine/grammar/system';
import type { Lattice } from '../../engine/grammar/lattice';
import { symbolsOf } from '../../engine/fst/machine';
import { word } from '../../engine/fst/regular';
import { splitSymbols } from '../../engine/fst/strings';
import { range } from '../../engine/lists';
import type { Finding } from '../../formats/finding';
import { bareForm } from '../../formats/notation/forms';
import type { Sheet } from '../../formats/sheet/sheet';
import { keyOf } from '../../formats/text';
import { grammarOf, indexOf, inSymbols } from './grammars';
import type { Sources } from './sources';
import { Evaluator } from './evaluator';

/** The grammar behind a file of tableaux, with the file's columns as its constraints. */
export class TableauGrammar {
  private readonly written: ReadonlySet<string>;

  private readonly evaluator: Evaluator;

  private constructor(
    private readonly grammar: Grammar,
    private readonly chosen: readonly number[],
  ) {
    this.evaluator = Evaluator.of(grammar, chosen);
    this.written = symbolsOf(grammar.gen, 'output');
  }

  /** Nothing if the file names no grammar, or if the findings get a reason why it cannot be used. */
  static of(sheet: Sheet, sources: Sources, findings: Finding[]): TableauGrammar | undefined {
    const grammar = sheet.settings.grammar && grammarOf(sheet.settings, sources, findings);
    const chosen = grammar && indexOf(grammar).list(sheet.constraints, findings);
    return chosen?.length === sheet.constraints.length ? new TableauGrammar(grammar!, chosen) : undefined;
  }

  candidatesOf(input: string): Lattice {
    return this.evaluator.candidatesOf(this.evaluator.inputOf(input));
  }

  /** The grammar's constraints that have no column, and that would prefer a winner to a rival. */
  unusedAgainst(input: string, rival: string, winner: string): string[] {
    const unused = range(this.grammar.constraints.length).filter((c) => !this.chosen.includes(c));
    if (unused.length === 0) return [];
    const lattice = Evaluator.of(this.grammar, unused).candidatesOf(this.evaluator.inputOf(input));
    const [theirs, ours] = [rival, winner].map((form) => this.meaningsOf(form, lattice).example().violations);
    return unused.filter((_, i) => ours[i] < theirs[i]).map((c) => this.grammar.constraints[c].name);
  }

  /** The candidates that a row can stand for: itself if it is a parse, and else all that are heard so. */
  meaningsOf(row: string, lattice: Lattice): Lattice {
    const spellings = new Set([keyOf(row), inSymbols(row, this.written), bareForm(row)]);
    const asParse = [...spellings]
      .map((text) => splitSymbols(text, this.written))
      .filter(({ rest }) => rest === '')
      .map(({ symbols }) => lattice.within(word(symbols)));
    return asParse.find(({ isEmpty }) => !isEmpty) ?? lattice.heardAs(this.overtOf(row));
  }

  overtOf(form: string): string {
    return this.evaluator.overtOf(form);
  }
}
