import { occurrencesOf, REPEATABLE, type Setting, type SettingKey, type Settings } from '../settings';
import { isBlankOrComment } from '../tableau/lines';
import { startOf, type Edit } from '../text';

/**
 * Sets a setting: in its place if it is there, or below if it may be repeated. A new one goes under the other settings,
 * or else under the file's opening comment. Only `segments:` goes first, since the others build on it.
 */
export function settingEdit(
  { settings, lines }: { readonly settings: Settings; readonly lines: readonly string[] },
  key: string,
  value: string,
): Edit {
  const old = settings[key as SettingKey];
  if (old && key === 'level') return levelsEdit(occurrencesOf(old), lines, value.split('\n'));
  const below = (line: number): Edit => ({
    span: { line, start: lines[line].length, end: lines[line].length },
    text: `\n${key}: ${value}`,
  });
  if (old && REPEATABLE.includes(key)) return below((old.repeats.at(-1) ?? old).key.span.line);
  if (old) return { span: { ...old.value.span, start: old.key.span.end + 1 }, text: ` ${value}` };
  if (settings.segments && REPEATABLE.includes(key)) return below(settings.segments.key.span.line);
  const all = Object.values(settings).flatMap(occurrencesOf);
  const places = new Set(all.map((each) => each.key.span.line));
  const firstContent = Math.max(
    0,
    lines.findIndex((text) => !isBlankOrComment(text)),
  );
  if (places.has(firstContent)) {
    if (key === 'segments') return { span: startOf(firstContent), text: `${key}: ${value}\n` };
    const data = lines.findIndex((text, line) => !isBlankOrComment(text) && !places.has(line));
    const last = Math.max(...[...places].filter((line) => data < 0 || line < data));
    // Insert at an empty line if there is one, since another edit may rewrite a line that has text.
    return lines[last + 1] === '' ? { span: startOf(last + 1), text: `${key}: ${value}\n` } : below(last);
  }
  // A comment right above a table belongs to that table, unless it opens the file.
  const line = lines.slice(0, firstContent).findLastIndex((text) => text.trim() === '') + 1 || firstContent;
  return { span: startOf(line), text: `${key}: ${value}\n\n` };
}

/** Gives each level a new value, and leaves what stands between them. */
function levelsEdit(levels: readonly Setting[], lines: readonly string[], values: readonly string[]): Edit {
  const places = levels.map(({ key }) => key.span.line);
  const [first, last] = [places[0], places.at(-1)!];
  const text = lines.slice(first, last + 1).map((line, i) => {
    const value = values[places.indexOf(first + i)];
    return value === undefined ? line : `level: ${value}`;
  });
  return { span: startOf(first), to: { line: last, end: lines[last].length }, text: text.join('\n') };
}
