import type { Lattice } from '../../engine/grammar/lattice';
import type { Candidate, Datum } from '../../engine/ot/model';
import type { SheetRow, SheetTable } from '../../formats/sheet/sheet';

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
