import { ViewColumn, window } from 'vscode';

/** The editor column that shows a file, or else any text. If none does, a column that leaves a walkthrough in view. */
export function columnOf(uri?: string): ViewColumn {
  const { activeTab } = window.tabGroups.activeTabGroup;
  const editors = [window.activeTextEditor ?? [], window.visibleTextEditors]
    .flat()
    .filter(({ viewColumn }) => viewColumn);
  const editor = editors.find(({ document }) => document.uri.toString() === uri) ?? editors.at(0);
  return (
    editor?.viewColumn ?? (activeTab && activeTab.input === undefined ? ViewColumn.Beside : ViewColumn.One)
  );
}
