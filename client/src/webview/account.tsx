import type { VNode } from 'preact';
import type { Report } from '../../../server/src/protocol';
import { SourceLink } from './buttons';

/** What was left out, set aside or guessed when the files were read. It stands above every result. */
export function Account({ notes, isQuiet }: { notes: Report['readAs']; isQuiet: boolean }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <details class="account" open={!isQuiet}>
      <summary>How the file was read ({notes.length})</summary>
      <ul>
        {notes.map(({ text, line }) => (
          <li>
            <SourceLink line={line}>{text}</SourceLink>
          </li>
        ))}
      </ul>
    </details>
  );
}
