import type { ComponentChildren, VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { isChange, type Action } from '../../../server/src/protocol';
import { HostContext, IsCurrent } from './host';

export function ActionButton({ action, primary }: { action: Action; primary?: boolean }): VNode | null {
  const { editor } = useContext(HostContext);
  const isCurrent = useContext(IsCurrent);
  if (action.kind === 'copy') return <CopyButton {...action} />;
  if (!editor) return null;
  return (
    <button
      class={`${primary ? 'primary' : ''} ${action.kind === 'step' ? 'repeats' : ''}`}
      disabled={isChange(action) && !isCurrent}
      onClick={() => editor.act(action)}
    >
      {action.title}
    </button>
  );
}

function CopyButton({ title, html, text }: { title: string; html: string; text: string }): VNode {
  const [label, setLabel] = useState(title);
  const copy = (): void => {
    const item = new ClipboardItem({
      'text/html': new Blob([html], { type: 'text/html' }),
      'text/plain': new Blob([text], { type: 'text/plain' }),
    });
    void navigator.clipboard.write([item]).then(
      () => setLabel('Copied'),
      () => setLabel('The clipboard refused: save as HTML instead'),
    );
  };
  return (
    <button
      disabled={!useContext(IsCurrent)}
      onClick={copy}
      onBlur={() => setLabel(title)}
      aria-live="polite"
    >
      {label}
    </button>
  );
}

/** Text that leads to its line in the file, where there is a file to go to. */
export function SourceLink({
  line,
  children,
}: {
  line: number | undefined;
  children: ComponentChildren;
}): VNode {
  const { editor } = useContext(HostContext);
  if (!editor || line === undefined) return <>{children}</>;
  const reveal = (event: Event): void => {
    event.stopPropagation();
    editor.reveal(line);
  };
  return (
    <button class="link source" title={`Go to line ${line + 1}`} onClick={reveal}>
      {children}
    </button>
  );
}
