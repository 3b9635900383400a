/** Why a command line cannot use one of its options: because of which other option, or else because of the file. */
import { listed } from '../../formats/text';
import type { OptionForm, Options } from '../../protocol';
import type { Analysis } from '../contract/analysis';
import { some } from '../wording';
import { describeOptions, flagOf, type OptionInfo } from './options';

const isLearner = ({ key }: { key: string }): boolean => key === 'learner' || key === 'versus';

/** @param takes whether an option would take part if the others had these values. */
export function whyUnused(
  unused: readonly string[],
  analysis: Analysis,
  { options, controls }: OptionForm,
  takes: (key: string, options: Options) => boolean,
  file: string,
): string {
  const isGiven = ({ key }: OptionInfo): boolean => options[key] !== undefined;
  const valuesToTry = (info: OptionInfo): readonly Options[string][] =>
    info.enum ?? (isGiven(info) ? [undefined] : info.type === 'boolean' ? [true] : []);
  const frees = (info: OptionInfo, key: string, base = options): boolean =>
    valuesToTry(info).some((value) => takes(key, { ...base, [info.key]: value }));
  // What the user gave is the likeliest cause.
  const suspicion = (info: OptionInfo): number => (isLearner(info) ? 1 : isGiven(info) ? 2 : 0);
  const suspects = describeOptions(analysis)
    .filter(({ key }) => !unused.includes(key))
    .sort((a, b) => suspicion(b) - suspicion(a));
  const sole = suspects.find((info) => frees(info, unused[0]));
  // Without it, another option may still stand in the way.
  const cause =
    sole ??
    suspects
      .filter(isGiven)
      .find(({ key }) => suspects.some((other) => frees(other, unused[0], { ...options, [key]: undefined })));
  const blocked = sole ? unused.filter((key) => frees(sole, key)) : unused.slice(0, cause && 1);
  const cannot = `cannot use ${some(blocked.map(flagOf), 'or')}.`;
  const learners = some(controls.flatMap((control) => (isLearner(control) && control.value) || []));
  if (learners && (!cause || isLearner(cause))) return `${learners} ${cannot}`;
  if (!cause) return `For ${file}, ${analysis.id} ${cannot}`;

  const { key, flag, type } = cause;
  if (type === 'boolean') return `${isGiven(cause) ? 'With' : 'Without'} ${flag}, ${analysis.id} ${cannot}`;
  const value = options[key] ?? controls.find((control) => control.key === key)?.value ?? cause.default;
  const enabling = cause.enum?.filter((other) =>
    blocked.every((each) => takes(each, { ...options, [key]: other })),
  );
  const advice = enabling?.length ? ` That needs ${flag} ${listed(enabling, 'or')}.` : '';
  return `${value ? `With ${flag} ${String(value)}` : `Without ${flag}`}, ${analysis.id} ${cannot}${advice}`;
}
