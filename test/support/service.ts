import { readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '../../server/src/engine/refusal';
import { formatOfName, readDocument } from '../../server/src/formats/document';
import { splitLines } from '../../server/src/formats/text';
import { plainSheetOf } from '../../server/src/formats/writers/plain-sheet';
import { threadedContext } from '../../server/src/host/context';
import { gather, sourceFrom } from '../../server/src/host/gather';
import { loadSolver } from '../../server/src/host/solver';
import {
  analysisById,
  answerFor,
  answerInEditorWords,
  editTable,
  runAnalysis,
  studyOf,
  thoroughCheck,
} from '../../server/src/service';
import { root } from './files';

/**
 * The sources for a test. `files` is a path in the project, the text of a tableau file, or an object of names and
 * texts whose first is the main file. A name that it lacks is looked for on disk.
 */
export async function sourcesOf(files, call) {
  const texts = typeof files !== 'string' ? files : /[\n|]/.test(files) ? { 'test.tableau': files } : {};
  const name = Object.keys(texts)[0] ?? files;
  const fetch = async (path, format) => {
    if (path in texts) return { name: path, format, text: texts[path] };
    return statSync(resolve(root, path), { throwIfNoEntry: false })?.isFile()
      ? sourceFrom(path, format, readFileSync(resolve(root, path)))
      : { name: path, error: 'There is no such file.' };
  };
  const main = await fetch(name, formatOfName(name));
  if (main.error) throw new Refusal(main.error);
  return gather(
    main,
    { given: fetch, linked: (path, format) => fetch(join(dirname(name), path), format) },
    call,
  );
}

export async function analyse(id, files, options = {}, visual = false) {
  const sources = await sourcesOf(files, { analysis: analysisById(id), options });
  return runAnalysis(
    id,
    options,
    threadedContext({ sources, visual, progress() {} }, { script: '', cores: 1 }),
  );
}

/** What the panel is given: a report, or a refusal and its form. */
export async function answer(analysis, files, options = {}, bases) {
  const sources = await sourcesOf(files, { analysis: analysisById(analysis), options });
  const context = threadedContext({ sources, visual: true, progress() {} }, { script: '', cores: 1 });
  return answerInEditorWords(await answerFor({ analysis, options, bases }, context), analysisById(analysis));
}

/** What `otlab ID FILE --json` prints. */
export const json = async (...call) => JSON.parse(JSON.stringify((await analyse(...call)).json()));

/** The blocks of a kind that the panel would draw. */
export async function drawn(kind, id, files, options) {
  const flat = (blocks) =>
    blocks.flatMap((block) => (block.kind === 'columns' ? flat(block.columns.flat()) : [block]));
  return flat((await analyse(id, files, options, true)).report().blocks).filter(
    (block) => block.kind === kind,
  );
}

export const study = async (files, selection) => studyOf(await sourcesOf(files), selection);

export async function findings(files, ...codes) {
  const { findings: all } = await thoroughCheck(await sourcesOf(files), loadSolver);
  return all
    .filter(({ code }) => codes.length === 0 || codes.includes(code))
    .sort((a, b) => a.span.line - b.span.line);
}

/** Findings as "line code", with lines from 1. */
export const brief = (all) => all.map(({ span, code }) => `${span.line + 1} ${code}`);

export const words = (...lines) => ({ 'test.otdata': lines.join('\n') });
export const parse = (text, format = 'ot-tableau') => readDocument(text, format);
export const lines = (...all) => `${all.join('\n')}\n`;

export function applyEdits(text, edits) {
  const all = splitLines(text);
  const offset = (line, column) => all.slice(0, line).join('\n').length + Number(line > 0) + column;
  return edits
    .map(({ span, text: next, to = span }) => [offset(span.line, span.start), offset(to.line, to.end), next])
    .sort((a, b) => b[0] - a[0] || b[1] - a[1])
    .reduce((whole, [from, to, next]) => whole.slice(0, from) + next + whole.slice(to), all.join('\n'));
}

/** A comparative tableau from rows such as WLe. */
export function comparative(...rows) {
  const header = [...rows[0]].map((_, c) => `C${c + 1}`);
  return lines(
    `| | ${header.join(' | ')} |`,
    ...rows.map((row, r) => `| r${r + 1} | ${[...row].join(' | ')} |`),
  );
}

/** Violation tableaux from lists of counts. The first row of each is the winner, unless `marked` is false. */
export function tableaux(tables, marked = true) {
  const header = tables[0][0].map((_, c) => `C${c + 1}`).join(' | ');
  const row = (marks, r) => `| ${marked && r === 0 ? '-> ' : ''}c${r} | ${marks.join(' | ')} |`;
  return tables.map((rows, t) => lines(`| /i${t}/ | ${header} |`, ...rows.map(row))).join('\n');
}

/** What a file says, a line for each tableau: its input, then each row as name:marks, with =n if it is attested n times. */
export async function said(files) {
  const { constraints, tables } = plainSheetOf((await study(files)).document);
  const row = ({ parse, frequency, violations }) =>
    `${parse}${frequency ? `=${frequency}` : ''}:${violations.join('')}`;
  return [constraints.join(' '), ...tables.map(({ input, rows }) => `${input} ${rows.map(row).join(' ')}`)];
}

export const fault = (name) => `test/fixtures/faults/${name}`;

/** What a command of the editor does to a text that names no other file. */
export const edited = (edit, text, { name, position = { line: 0, character: 0 }, file = 'a.tableau' } = {}) =>
  editTable(
    { main: { name: file, format: formatOfName(file), text }, linked: {}, companions: {}, given: {} },
    { edit, position, name },
  );

/** The items of the preview. */
export const printed = async (files, options) => (await drawn('paper', 'convert', files, options))[0].items;
