import type { Document } from '../document';
import type { SettingKey } from '../settings';
import { startOf, type Edit } from '../text';

/** Sets a setting: in its place if it is there, else under the other settings or the file's opening comment. */
export function settingEdit({ settings, lines }: Document, key: string, value: string): Edit {
  const old = settings[key as SettingKey];
  if (old) return { span: { ...old.value.span, start: old.key.span.end + 1 }, text: ` ${value}` };
  const firstContent = Math.max(
    0,
    lines.findIndex((line) => !/^\s*(#|$)/.test(line)),
  );
  const startsWithSetting = Object.values(settings).some((setting) => setting.key.span.line === firstContent);
  // A comment right above a table belongs to that table, unless it opens the file.
  const line = startsWithSetting
    ? firstContent
    : lines.slice(0, firstContent).findLastIndex((text) => text.trim() === '') + 1 || firstContent;
  return { span: startOf(line), text: `${key}: ${value}\n${startsWithSetting ? '' : '\n'}` };
}
