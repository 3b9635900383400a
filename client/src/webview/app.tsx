import type { VNode } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { Control, PanelStatus, Report } from '../../../server/src/protocol';
import { Account } from './account';
import { Blocks } from './blocks';
import { HostContext } from './host';

export function App({ report, status }: { report: Report | null; status: PanelStatus }): VNode {
  const { editor } = useContext(HostContext);
  const content = useMemo(
    () =>
      report && (
        <>
          <Account notes={report.readAs} />
          <Blocks blocks={report.blocks} />
        </>
      ),
    [report],
  );
  const outdated = status.state !== 'current';
  return (
    <>
      <header>
        <h1>{report?.title ?? 'OT Lab'}</h1>
        <span class="file">{report?.file}</span>
      </header>
      {editor && report && report.controls.length > 0 && (
        <div class="controls">
          {report.controls.map((control) => (
            <Field key={control.key} control={control} />
          ))}
        </div>
      )}
      <div class={`status ${status.state}`} role="status">
        <Status status={status} hasReport={report !== null} />
      </div>
      <main class={outdated ? 'outdated' : undefined} aria-busy={status.state === 'running'}>
        {content}
      </main>
    </>
  );
}

function Status({ status, hasReport }: { status: PanelStatus; hasReport: boolean }): VNode | null {
  const { editor } = useContext(HostContext);
  const again = <button onClick={() => editor?.rerun()}>Run again</button>;
  const below = hasReport ? ' The result below is out of date.' : '';
  switch (status.state) {
    case 'current':
      return null;
    case 'stale':
      return <span>The file has changed.</span>;
    case 'running':
      return (
        <>
          <span>Working…</span>
          {status.fraction === undefined ? <progress /> : <progress value={status.fraction} />}
          <button onClick={() => editor?.cancel()}>Cancel</button>
        </>
      );
    case 'cancelled':
      return (
        <>
          <span>Cancelled.{below}</span>
          {again}
        </>
      );
    case 'failed':
      return (
        <>
          <span>
            {status.message}
            {below}
          </span>
          {again}
        </>
      );
  }
}

function Field({ control: { key, label, hint, value, choices } }: { control: Control }): VNode {
  const { editor } = useContext(HostContext);
  const change = (event: Event): void =>
    editor?.setOption(key, (event.target as HTMLInputElement).value.trim());
  return (
    <label title={hint}>
      {label}
      {choices ? (
        <select name={key} onChange={change}>
          {choices.map((choice) => (
            <option value={choice.value} selected={choice.value === value}>
              {choice.label}
            </option>
          ))}
        </select>
      ) : (
        <input
          key={value}
          name={key}
          defaultValue={value}
          size={Math.min(30, Math.max(4, label.length - 2, value.length))}
          spellcheck={false}
          onChange={change}
        />
      )}
    </label>
  );
}
