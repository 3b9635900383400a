import { describeClass } from '../../formats/segments/description';
import { listed } from '../../formats/text';
import { segmentsIn, type Block, type InventoryView, type SoundChart } from '../../protocol';
import { heading, table, text } from './blocks';

/** The inventory as tables and text, for a terminal. Segments that only Gen adds stand in parentheses. */
export function inventoryBlocks(view: InventoryView): Block[] {
  const segments = segmentsIn(view);
  const added = view.segments.flatMap(({ name, isAdded }) => (isAdded ? name : []));
  const shown = (names: readonly string[]): string =>
    names.map((name) => (added.includes(name) ? `(${name})` : name)).join(' ');
  const chart = (title: string, { columns, rows }: SoundChart): Block[] =>
    rows.length === 0
      ? []
      : [
          table(
            [title, ...columns],
            rows.map(({ label, cells }) => ({ cells: [label, ...cells.map((cell) => shown(cell.flat()))] })),
          ),
        ];
  const chosen = segments.filter(({ name }) => view.selected.includes(name));
  const answer = chosen.length > 0 ? describeClass(chosen, segments) : undefined;
  return [
    ...chart('Consonants', view.consonants),
    ...chart('Vowels', view.vowels),
    ...view.groups.map(({ label, names }) => text(`${label}: ${shown(names)}`)),
    ...(added.length > 0 ? [text(`Only Gen adds ${listed(added)}.`, 'quiet')] : []),
    table(
      ['Features', ...segments.map(({ name }) => name)],
      view.features.map((feature) => ({
        cells: [feature, ...segments.map(({ features }) => features.get(feature) ?? '0')],
      })),
    ),
    ...(answer ? [heading(`${answer.lead} ${answer.notation}`)] : []),
    ...(answer?.caveat ? [text(answer.caveat, 'warning')] : []),
  ];
}
