import type { CancellationToken } from 'vscode-languageserver';
import { decode, sourceFrom } from '../host/gather';
import { Refusal } from '../engine/refusal';
import { splitLines } from '../formats/text';
import { actionsIn, isChange, type Applied, type PickerChoice, type Requests } from '../protocol';
import { refusalsAsResults, type FileChanges } from './changes';
import type { Runs } from './runs';
import { fileNameOf, type Workspace } from './workspace';
import { inEditorWords } from '../service';

/** What spreadsheets and older programs save in, where they do not save Unicode. */
const ENCODINGS = {
  'windows-1252': 'Western (Windows)',
  macintosh: 'Western (Mac)',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  shift_jis: 'Japanese',
  gbk: 'Simplified Chinese',
  big5: 'Traditional Chinese',
  'euc-kr': 'Korean',
  'utf-16le': 'UTF-16',
};

/** Writes another program's file as a .tableau beside it. It asks first where the sheet or the encoding is in doubt. */
export function importAsTableau(
  { uri, options, text }: Requests['otlab/import']['params'],
  workspace: Workspace,
  runs: Runs,
  changes: FileChanges,
  token: CancellationToken,
): Promise<Applied> {
  const name = fileNameOf(uri);
  const asking = (prompt: string, choices: PickerChoice[]): Applied => ({
    ask: { title: `Import ${name}`, prompt, choices },
  });
  const choice = (label: string, more: PickerChoice['options'], description?: string): PickerChoice => ({
    label,
    description,
    analysis: 'convert',
    options: { ...options, ...more },
  });
  return refusalsAsResults(async () => {
    const bytes = text === undefined ? await workspace.bytes(uri) : new TextEncoder().encode(text);
    if (typeof bytes === 'string') throw new Refusal(`${name}: ${bytes}`);
    const source = await sourceFrom(name, 'ot-peer', bytes, options);
    if ('error' in source) throw new Refusal(`${name}: ${inEditorWords(source.error)}`);

    const { sheets = [] } = source;
    if (sheets.length > 1 && !options.sheet) {
      const choices = sheets.map((sheet) => choice(sheet, { sheet }));
      return asking('Which sheet has the tableaux?', choices);
    }
    const garbled = splitLines(source.text).findIndex((line) => /[\uFFFD\0]/.test(line));
    if (garbled >= 0 && text === undefined && !options.encoding && !source.text.startsWith('ooBinaryFile')) {
      const choices = Object.entries(ENCODINGS).map(([encoding, label]) => {
        const line = splitLines(decode(bytes, encoding))[garbled];
        return choice(label, { encoding }, line?.replace(/\s+/g, ' ').slice(0, 80));
      });
      return asking('It is not saved as Unicode. In which encoding does this line look right?', choices);
    }

    if (garbled >= 0 && text !== undefined)
      throw new Refusal(
        `${name}: Line ${garbled + 1} has a character that was not decoded. Close the file without saving, and import it again.`,
      );

    const request = { uri, analysis: 'convert', options: { to: 'tableau' } };
    const result = await runs.runWithProgress(`Importing ${name}`, request, token, source);
    if ('refusal' in result) throw new Refusal(result.refusal);
    const save = actionsIn(result.report.blocks).find(isChange)!;
    return changes.apply(uri, null, save);
  });
}
