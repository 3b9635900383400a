import type { Answer, Block } from '../../protocol';
import type { Analysis } from '../contract/analysis';
import { describeOptions } from './options';

/**
 * Messages are written once, for the command line. In the editor a flag becomes the box that stands for it, and a
 * sentence that starts with “On the command line” goes.
 */
export function inEditorWords(message: string, analysis?: Analysis): string {
  const options = analysis ? describeOptions(analysis) : [];
  return message
    .replace(/ On the command line, .*?\.(?= |$)/g, '')
    .replace(
      /(^|[.:] |\s)(--[a-z]+(?:-[a-z]+)*)( [a-z]+)?/g,
      (whole, before: string, flag: string, next: string = '') => {
        const option = options.find((each) => each.flag === flag);
        if (!option?.title) return whole;
        const box = `“${option.title}” box`;
        if (option.enum?.includes(next.trim())) return `${before}“${next.trim()}” in the ${box}`;
        return `${before}${before === ' ' ? 'the' : 'The'} ${box}${next}`;
      },
    );
}

export function answerInEditorWords(answer: Answer, analysis: Analysis): Answer {
  const reworded = (text: string): string => inEditorWords(text, analysis);
  if ('refusal' in answer) return { ...answer, refusal: reworded(answer.refusal) };
  const inBlock = (block: Block): Block =>
    block.kind === 'text'
      ? { ...block, text: reworded(block.text) }
      : block.kind === 'columns'
        ? { ...block, columns: block.columns.map((blocks) => blocks.map(inBlock)) }
        : block.kind === 'paper' && block.fault
          ? { ...block, fault: reworded(block.fault) }
          : block;
  const { report } = answer;
  return {
    report: {
      ...report,
      readAs: report.readAs.map((note) => ({ ...note, text: reworded(note.text) })),
      blocks: report.blocks.map(inBlock),
    },
  };
}
