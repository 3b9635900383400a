import { QuickPickItemKind, window, type QuickPickItem } from 'vscode';
import type { Choice } from '../../server/src/protocol';

/** Lets the user take one of some choices, which stand under their headings. */
export async function pick(
  choices: readonly Choice[],
  title: string,
  placeHolder?: string,
): Promise<Choice | undefined> {
  const items = choices.flatMap((choice, i): (QuickPickItem & { choice?: Choice })[] => [
    ...(choice.group !== choices[i - 1]?.group
      ? [{ label: choice.group!, kind: QuickPickItemKind.Separator }]
      : []),
    { ...choice, choice },
  ]);
  return (
    await window.showQuickPick(items, { title, placeHolder, matchOnDescription: true, matchOnDetail: true })
  )?.choice;
}
