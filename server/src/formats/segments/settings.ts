import { replacing, syntax, type Finding } from '../finding';
import { unquoted } from '../notation/names';
import { readSetting, type Setting, type SettingKey, type Settings } from '../settings';
import { slice, startOf, tokenAt, type Token } from '../text';

export const SEGMENT_SETTINGS: readonly SettingKey[] = [
  'segments',
  'features',
  'inserts',
  'class',
  'define',
  'index',
  'use',
];

/** A `class:`, `define:` or `index:` line. */
export interface Equation {
  readonly name: Token;
  readonly body: Token;
}

const EXAMPLES: Readonly<Record<string, string>> = {
  class: 'K = {k, g, ŋ}',
  define: '*VoicedCoda = [-son, +voice] in coda',
  index: 'L = -ja, -lu',
};

/** Whether a file's forms are sounds that OT Lab reads. */
export function hasSegments({ segments, use }: Settings): boolean {
  return (segments ?? use) !== undefined;
}

/** The settings about segments in a file of any kind. */
export function readSegmentSettings(lines: readonly string[], findings: Finding[]): Settings {
  const settings: Settings = {};
  const isOurs = new RegExp(`^\\s*(${SEGMENT_SETTINGS.join('|')})\\s*:`, 'i');
  lines.forEach(
    (text, line) =>
      isOurs.test(text) && readSetting(tokenAt(line, 0, text), SEGMENT_SETTINGS, settings, findings),
  );
  return settings;
}

export function equationsIn(setting: Setting | undefined, findings: Finding[]): Equation[] {
  return (setting ? [setting, ...setting.repeats] : []).flatMap(({ key, value }) => {
    const at = /^(?:"(?:[^"]|"")*")?[^=]*/.exec(value.text)![0].length;
    const [name, body] = [unquoted(slice(value, 0, at)), slice(value, at + 1)];
    if (name.text && body.text) return [{ name, body }];
    const example = EXAMPLES[key.text.toLowerCase()];
    findings.push(
      syntax(
        value.text ? value.span : key.span,
        `Write a name, = and what it stands for, as in “${example}”.`,
      ),
    );
    return [];
  });
}

/** Reports the settings that need `segments:` where it is missing, or that cannot stand beside it. */
export function checkSegmentSettings(
  settings: Settings,
  needing: readonly SettingKey[],
  findings: Finding[],
): void {
  const { key } = needing.map((each) => settings[each]).find(Boolean) ?? {};
  if (hasSegments(settings)) {
    if (settings.grammar)
      findings.push(
        syntax(
          settings.grammar.key.span,
          'A file takes its grammar either from “segments:” or from “grammar:”, not both.',
        ),
      );
  } else if (key) {
    const adding = replacing(startOf(key.span.line), 'segments: ipa\n', 'Add “segments: ipa”');
    findings.push(syntax(key.span, `Here “${key.text}:” needs the line “segments: ipa”.`, adding));
  }
}
