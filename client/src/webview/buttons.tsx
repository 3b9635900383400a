import type { ComponentChildren, VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { isChange, type Action } from '../../../server/src/protocol';
import { HostContext, IsCurrent } from './host';

export function ActionButton({ action, primary }: { action: Action; primary?: boolean }): VNode | null {
  const { editor, save } = useContext(HostContext);
  const isCurrent = useContext(IsCurrent);
  if (action.kind === 'download')
    return (
      <button disabled={!isCurrent} onClick={() => save(action.name, action.text)}>
        {action.title}
      </button>
    );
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

/** @param content gives the text for each media type. */
export function CopyButton(props: {
  title: string;
  disabled?: boolean;
  content: () => Record<string, string>;
}): VNode {
  const { title, disabled, content } = props;
  const [label, setLabel] = useState(title);
  const copy = (): void => {
    const blobs = Object.entries(content()).map(
      ([type, text]) => [type, new Blob([text], { type })] as const,
    );
    void navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]).then(
      () => setLabel('Copied'),
      () => setLabel('The clipboard refused'),
    );
  };
  return (
    <button
      disabled={!useContext(IsCurrent) || disabled}
      onClick={copy}
      onBlur={() => setLabel(title)}
      aria-live="polite"
    >
      {label}
    </button>
  );
}

/** Text that leads to its line in the file, where there is a file to go to. */
export function SourceLink({ line, children }: { line?: number; children: ComponentChildren }): VNode {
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
