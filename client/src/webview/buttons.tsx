import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Action } from '../../../server/src/protocol';
import { HostContext } from './host';

export function ActionButton({ action, primary }: { action: Action; primary?: boolean }): VNode | null {
  const { editor } = useContext(HostContext);
  if (!editor) return null;
  return (
    <button class={primary ? 'primary' : undefined} onClick={() => editor.act(action)}>
      {action.title}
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
    <button class="link" title={`Go to line ${line + 1}`} onClick={reveal}>
      {children}
    </button>
  );
}
