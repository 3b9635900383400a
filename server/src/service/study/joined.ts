import type { Lattice } from '../../engine/grammar/lattice';
import type { Candidate, Datum } from '../../engine/ot/model';
import type { Finding } from '../../formats/finding';
import type { SheetRow, SheetTable } from '../../formats/sheet/sheet';
import type { Phonology } from '../../engine/grammar/phonology';

/** An attested form, with the parses of which one must win. */
export interface Attested {
  readonly row: SheetRow;
  readonly parses: readonly Candidate[];
  readonly among?: Datum['among'];
  readonly hasUnseenRivals?: boolean;
}

/** A tableau beside its grammar: all the candidates of its input, and those that each row may stand for. */
export interface Identified {
  readonly table: SheetTable;
  readonly input: unknown;
  readonly lattice: Lattice;
  readonly meanings: ReadonlyMap<SheetRow, readonly Candidate[]>;
  readonly attested: readonly Attested[];
}

/** A file of tableaux, with each row looked up in the file's grammar. */
export interface Joined {
  readonly phonology?: Phonology;
  readonly tables: readonly Identified[];
  /** What keeps the grammar from being used at all. */
  readonly faults: readonly Finding[];
  /** Where the rows disagree with it. */
  readonly findings: readonly Finding[];
}
