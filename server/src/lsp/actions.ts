import {
  CodeActionKind,
  CodeActionTriggerKind,
  type CancellationToken,
  type CodeAction,
  type Command as LspCommand,
  type Connection,
} from 'vscode-languageserver';
import type { Finding, Fix } from '../formats/finding';
import { tableFromPaste } from '../formats/grids/paste';
import { startOf } from '../formats/text';
import type { EditRequest, Notifications, Options, Position, Requests, RunRequest } from '../protocol';
import { CHOOSE_LEARNER, COMMANDS, type Command } from '../service/commands';
import type { Changes } from './changes';
import { diagnosticOf, rangeOf, textEdits } from './convert';
import type { Diagnostics } from './diagnostics';
import { abortOn } from './language';
import type { Runs } from './runs';
import type { Workspace } from './workspace';

const RUN = 'otlab.server.run';
const CHOOSE = 'otlab.server.chooseLearner';
const EDIT = 'otlab.server.edit';
export const SERVER_COMMANDS = [RUN, CHOOSE, EDIT];

/** Code actions, lenses, and the commands and custom requests behind them. */
export function serveActions(
  connection: Connection,
  workspace: Workspace,
  diagnostics: Diagnostics,
  runs: Runs,
  changes: Changes,
): void {
  // Our own client runs a command in its panel; any other hands it back to this server.
  const running = (title: string, uri: string, analysis: string, options: Options = {}): LspCommand =>
    workspace.hasPanel
      ? { title, command: `otlab.run.${analysis}`, arguments: [uri, options] }
      : { title, command: RUN, arguments: [{ uri, analysis, options } satisfies RunRequest] };
  const commandFor = (
    { id, title, analysis, edit }: Command,
    uri: string,
    position: Position,
  ): LspCommand => {
    if (analysis) return running(title, uri, analysis);
    if (workspace.hasPanel) return { title, command: id, arguments: [uri] };
    return id === CHOOSE_LEARNER
      ? { title, command: CHOOSE, arguments: [uri] }
      : { title, command: EDIT, arguments: [{ uri, edit: edit!, position } satisfies EditRequest] };
  };

  connection.onCodeAction(({ textDocument: { uri }, range, context }) => {
    const file = workspace.read(uri);
    if (!file) return [];
    const quickFix = (finding: Finding, fix: Fix): CodeAction => ({
      title: fix.title,
      kind: CodeActionKind.QuickFix,

      diagnostics: [diagnosticOf(finding, uri)],
      ...('edits' in fix
        ? { edit: { changes: { [uri]: textEdits(fix.edits, file.source.text) } } }
        : { command: running(fix.title, uri, fix.analysis, fix.options) }),
    });
    const here = diagnostics
      .of(uri)
      .findings.filter(({ span }) => range.start.line <= span.line && span.line <= range.end.line);
    const fixes = here
      .slice(0, 20)
      .flatMap((finding) => finding.fixes?.map((fix) => quickFix(finding, fix)) ?? []);
    // The standing commands come when the user asks, so that no light bulb follows the cursor around.
    const commands =
      context.triggerKind === CodeActionTriggerKind.Automatic
        ? []
        : COMMANDS.filter(
            ({ kinds, edit }) =>
              kinds.includes(file.document.kind) && (!edit || file.source.format === 'ot-tableau'),
          );
    const standing = commands.map((command): CodeAction => ({
      title: command.title,
      kind: command.edit ? CodeActionKind.RefactorRewrite : CodeActionKind.QuickFix,
      command: commandFor(command, uri, range.start),
    }));
    return [...fixes, ...standing];
  });

  connection.onCodeLens(({ textDocument: { uri } }) => {
    const kind = workspace.read(uri)?.document.kind;
    const range = rangeOf(startOf(0));
    return COMMANDS.filter(({ prominent }) => prominent && kind && prominent.includes(kind)).map(
      (command) => ({ range, command: commandFor(command, uri, range.start) }),
    );
  });

  connection.onExecuteCommand(async ({ command, arguments: [argument] = [] }, token) => {
    if (command === EDIT) {
      const applied = await changes.editTable(argument as EditRequest);
      if (applied.refusal && !workspace.hasPanel) connection.window.showErrorMessage(applied.refusal);
      return applied;
    }
    const bar = await connection.window.createWorkDoneProgress();
    bar.begin('OT Lab', 0, undefined, true);
    const control = {
      signal: AbortSignal.any([abortOn(token), abortOn(bar.token)]),
      progress: (fraction: number) => bar.report(Math.round(100 * fraction)),
    };
    await (
      command === RUN
        ? runs.runAsMessage(argument as RunRequest, control)
        : runs.chooseAsMessage(argument as string, control)
    ).finally(() => bar.done());
    return null;
  });

  connection.onRequest(
    'otlab/run',
    ({ token: id, ...request }: Requests['otlab/run']['params'], token: CancellationToken) => {
      const progress = (fraction: number): void =>
        void connection.sendNotification('otlab/progress', {
          token: id,
          fraction,
        } satisfies Notifications['otlab/progress']);
      return runs.run(request, { signal: abortOn(token), progress });
    },
  );
  connection.onRequest('otlab/apply', ({ uri, version, change }: Requests['otlab/apply']['params']) =>
    changes.apply(uri, version, change),
  );
  connection.onRequest(
    'otlab/paste',
    ({ text }: Requests['otlab/paste']['params']): object | null => tableFromPaste(text) ?? null,
  );
  connection.onRequest('otlab/learners', ({ uri }: Requests['otlab/learners']['params']) =>
    runs.learners(uri),
  );
}
