/** The settings that make a file one of derivations. */
import { commentingOut, replacing, syntax, type Finding } from '../finding';
import { readStrata, scanNames } from '../notation/names';
import { hasSegments } from '../segments/settings';
import { occurrencesOf, type Settings } from '../settings';
import { slice, type Token } from '../text';

const MOST_LEVELS = 6;

export interface Level {
  readonly name: Token;
  /** Its ranking. Missing if that is to be learnt. */
  readonly strata?: readonly (readonly Token[])[];
}

export const isSerial = ({ derivation }: Settings): boolean =>
  derivation?.value.text.toLowerCase() === 'serial';

export const isDerivational = (settings: Settings): boolean =>
  isSerial(settings) || settings.level !== undefined;

export function levelsIn({ level }: Settings, findings: Finding[] = []): Level[] {
  return occurrencesOf(level).map(({ key, value }) => {
    const at = `${value.text}=`.indexOf('=');
    const [name, ranking] = [slice(value, 0, at), slice(value, Math.min(at + 1, value.text.length))];
    if (!name.text || /[,>≫#]/.test(name.text))
      findings.push(
        syntax(
          value.text ? value.span : key.span,
          'Write a name, = and its ranking, as in “stem = A >> B”. With a name alone, the ranking is learnt.',
        ),
      );
    return { name, strata: ranking.text ? readStrata(scanNames(ranking, findings), findings) : undefined };
  });
}

/** @param isOfTableaux whether the file may have the marks of each level typed by hand. */
export function checkDerivationSettings(settings: Settings, findings: Finding[], isOfTableaux = false): void {
  const { derivation, level, ranking, hierarchy, weights, grammar } = settings;
  if (derivation && !/^(serial|parallel)$/i.test(derivation.value.text)) {
    const { span } = derivation.value;
    findings.push(
      syntax(span, 'A derivation is “serial”, or “parallel” (the default).', replacing(span, 'serial')),
    );
  }
  if (isOfTableaux && weights && isDerivational(settings))
    findings.push(
      syntax(
        weights.key.span,
        'Harmonic Serialism and Stratal OT rank their constraints. Write a ranking in place of the weights.',
        commentingOut(weights.key.span),
      ),
    );
  if (!level) return;
  const levels = levelsIn(settings, findings);
  if (!hasSegments(settings) && (!isOfTableaux || grammar))
    findings.push(syntax(level.key.span, 'Levels need the line “segments: ipa”.'));
  for (const { name } of levels.filter(
    (each, i) => levels.findIndex((other) => other.name.text === each.name.text) < i,
  ))
    findings.push(syntax(name.span, `There is a level ${name.text} already.`));
  if (levels.length > MOST_LEVELS)
    findings.push(syntax(level.key.span, `There are at most ${MOST_LEVELS} levels.`));
  for (const other of [ranking, hierarchy, isSerial(settings) ? derivation : undefined])
    if (other)
      findings.push(
        syntax(
          other.key.span,
          `“${other.key.text}:” does not go with levels, which have their own rankings.`,
          commentingOut(other.key.span),
        ),
      );
}
