import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { htmlOf, Printed } from '../../../server/src/formats/print/html';
import type { PaperView } from '../../../server/src/protocol';
import { ActionButton, CopyButton } from './buttons';
import { HostContext } from './host';
import { plainOf } from '../../../server/src/formats/print/plain';

/** The file as it prints. An edit redraws only the items that it changes, and brings them into view. */
export function PaperBlock({ view }: { view: PaperView }): VNode {
  const { items, places, actions, fault, warnings } = view;
  const notice = fault ?? warnings.join(' ');
  const { editor } = useContext(HostContext);
  const page = useRef<HTMLDivElement>(null);
  const drawn = useRef(new Map<string, VNode>());
  const { sections, fresh } = useMemo(() => {
    const [before, now] = [drawn.current, new Map<string, VNode>()];
    const changed: number[] = [];
    items.forEach((item, i) => {
      let key = `${places[i].takesHand} ${JSON.stringify(item)}`;
      while (now.has(key)) key += ' ';
      if (!before.has(key)) changed.push(i);
      now.set(
        key,
        before.get(key) ?? (
          <section key={key} class={places[i].takesHand ? 'takes-hand' : undefined}>
            <Printed item={item} />
          </section>
        ),
      );
    });
    drawn.current = now;
    return { sections: [...now.values()], fresh: before.size > 0 ? changed : [] };
  }, [view]);
  useLayoutEffect(() => {
    if (fresh.length === 1) page.current!.children[fresh[0]].scrollIntoView({ block: 'nearest' });
  }, [view]);

  const onClick = ({ target }: MouseEvent): void => {
    const within = <Tag extends keyof HTMLElementTagNameMap>(tag: Tag): HTMLElementTagNameMap[Tag] | null =>
      (target as Element).closest(tag);
    const place = places[[...page.current!.children].indexOf(within('section')!)];
    if (!place || !getSelection()?.isCollapsed) return;
    const row = within('tbody') && within('tr') ? place.rows?.[within('tr')!.sectionRowIndex] : undefined;
    const line = row ?? (within('p') ? place.caption : undefined) ?? place.line;
    if (row !== undefined && place.takesHand && (target as Element).matches('.slot:last-of-type'))
      editor?.moveHand(row);
    else if (line !== undefined) editor?.reveal(line);
  };
  return (
    <>
      <div class="actions">
        {actions.map((action, i) => (
          <ActionButton action={action} primary={i === 0} />
        ))}
        <CopyButton
          title="Copy for Word"
          disabled={fault !== undefined}
          content={() => ({ 'text/html': htmlOf(items), 'text/plain': plainOf(items) })}
        />
      </div>
      <div ref={page} class={editor ? 'page linked' : 'page'} onClick={onClick}>
        {sections}
      </div>
      {notice && (
        <p class="fault" role="status">
          {notice}
        </p>
      )}
    </>
  );
}
