import { createBirpc } from 'birpc';
import { render } from 'preact';
import type { ExtensionApi, PageApi, PanelStatus, Report, RunRequest } from '../../../server/src/protocol';
import { App } from './app';
import { HostContext, type Host } from './host';

const root = document.getElementById('app')!;
const embedded = document.getElementById('report')?.textContent;
if (embedded) render(<App report={JSON.parse(embedded) as Report} status={{ state: 'current' }} />, root);
else connect();

function connect(): void {
  const vscode = acquireVsCodeApi<{ request?: RunRequest; numbers: Record<string, number> }>();
  let saved = vscode.getState() ?? { numbers: {} };
  let report: Report | null = null;
  const page: PageApi = {
    show(request, next) {
      report = next;
      const isSame = JSON.stringify(request) === JSON.stringify(saved.request);
      saved = vscode.setState({ request, numbers: isSame ? saved.numbers : {} });
    },
    status: (status: PanelStatus) =>
      render(
        <HostContext.Provider value={host}>
          <App report={report} status={status} />
        </HostContext.Provider>,
        root,
      ),
  };
  const editor: ExtensionApi = createBirpc<ExtensionApi, PageApi>(page, {
    post: (message) => vscode.postMessage(message),
    on: (listener) => window.addEventListener('message', ({ data }) => void listener(data)),
    eventNames: ['ready', 'act', 'setOption', 'rerun', 'cancel', 'reveal', 'save'],
  });
  const host: Host = {
    editor,
    save: (name, text) => editor.save(name, text),
    recall: (key) => saved.numbers[key],
    remember: (key, value) =>
      (saved = vscode.setState({ ...saved, numbers: { ...saved.numbers, [key]: value } })),
  };
  editor.ready();
}
