import { Refusal } from '../../../engine/refusal';
import { applied, format } from '../../../formats/edits/grid';
import { isError, type Finding } from '../../../formats/finding';
import { hasSegments } from '../../../formats/segments/settings';
import type { Sheet } from '../../../formats/sheet/sheet';
import type { Destination, Result } from '../../contract/analysis';
import { definitionsThatFit } from '../../diagnostics/segments/by-hand';
import { mainDocument } from '../../study/companions';
import { joined, recounted } from '../../study/fsot-rows';
import { counted } from '../../study/segments/counted';
import { startingToCount } from '../../study/segments/start';
import { documentOf, linksOf, located, refuseErrors, type Sources } from '../../study/sources';
import { text } from '../../views/blocks';

/** Tableaux with their true marks, what is wrong with them, and the columns that stay as they are typed. */
interface Count {
  readonly sheet: Sheet;
  readonly faults: readonly Finding[];
  readonly byHand: readonly { name: string; definitions: readonly string[] }[];
}

function bySegments(sources: Sources): Count {
  const sheet = mainDocument(sources) as Sheet;
  const own = counted(sheet, sources);
  const fitting = definitionsThatFit(own);
  const byHand = own.byHand
    .filter((c) => !own.constraints[c].combination)
    .map((c) => ({ name: own.constraints[c].name, definitions: fitting.get(c) ?? [] }));
  return { sheet, faults: [...own.faults, ...own.findings], byHand };
}

function byGrammar(sources: Sources): Count {
  const typed = mainDocument(sources) as Sheet;
  const sheet = recounted(typed, sources);
  const { faults, findings } = joined(typed, sources);
  const filled = new Set(
    sheet.tables.flatMap(({ written }) => written.flatMap((row) => (row.isCounted ? row.span.line : []))),
  );
  return { sheet, faults: [...faults, ...findings.filter(({ span }) => !filled.has(span.line))], byHand: [] };
}

/** A file of tableaux with the marks of its empty rows written in. */
export function countTableaux(given: Sources): Result {
  const { main } = given;
  const typed = documentOf(main);
  if (typed.kind !== 'tableaux' || typed.layout !== 'pipes')
    throw new Refusal(`${main.name}: Counting needs a .tableau file.`);
  const start = startingToCount(typed, given);
  const sources = start
    ? { ...given, main: { ...main, text: applied(typed.lines, [start]).join('\n') } }
    : given;
  const { sheet, faults, byHand } = (hasSegments(mainDocument(sources).settings) ? bySegments : byGrammar)(
    sources,
  );
  // Lines are named as they stand in the user's file.
  const added = sheet.lines.length - typed.lines.length;
  const all = [...sheet.findings, ...faults].filter(isError).map((finding) => {
    const { span } = finding;
    return start && span.line > start.span.line
      ? { ...finding, span: { ...span, line: span.line - added } }
      : finding;
  });
  refuseErrors(
    main,
    all.filter(({ code }) => code !== 'miscounted'),
  );
  const advice = byHand.flatMap(({ name, definitions: [first] }) =>
    first
      ? [`${name} has the marks that this line would give it: “define: ${name} = ${first}”.`]
      : start
        ? [`${name} has no definition, so its marks stay as they are typed.`]
        : [],
  );
  const writtenTo = (destination: Destination = (path) => path): string => {
    const paths = linksOf(sheet).map(({ path }) => ({ span: path.span, text: destination(path.text) }));
    return applied(sheet.lines, [...paths, ...format(sheet)]).join(/\r\n/.test(main.text) ? '\r\n' : '\n');
  };
  const written = writtenTo();
  const notes = [...all.map((finding) => located(main, finding)), ...advice];
  return {
    title: 'Counted marks',
    printsOutput: true,
    output: writtenTo,
    notes,
    json: () => ({ text: written, handCounted: byHand, notes }),
    blocks: () => [...notes.map((note) => text(note, 'warning')), text(written)],
  };
}
