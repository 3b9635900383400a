import { QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import type { PickerChoice } from '../../server/src/protocol';

/** Lets the user take one of some choices, which stand under their headings. */
export async function pick(
  choices: readonly PickerChoice[],
  title: string,
  placeHolder?: string,
): Promise<PickerChoice | undefined> {
  const items = choices.flatMap((choice, i): (QuickPickItem & { choice?: PickerChoice })[] => [
    ...(choice.group !== choices[i - 1]?.group
      ? [{ label: choice.group!, kind: QuickPickItemKind.Separator }]
      : []),
    { ...choice, choice },
  ]);
  return (
    await window.showQuickPick(items, { title, placeHolder, matchOnDescription: true, matchOnDetail: true })
  )?.choice;
}
