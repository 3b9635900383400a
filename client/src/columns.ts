import { ViewColumn, window } from 'vscode';

/** Where a file is in view, or else where any text is. With none in view, it leaves a walkthrough in sight. */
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
