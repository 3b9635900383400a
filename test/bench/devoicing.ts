/** Grammars of any size in which obstruents devoice and nothing else happens. */

export const VOICELESS = { b: 'p', d: 't', g: 'k', v: 'f', z: 's', ʒ: 'ʃ', ð: 'θ', d͡ʒ: 't͡ʃ' };

const FAITHFULNESS =
  `Max Dep Ident(nasal) Ident(place) Ident(continuant) Ident(high) Ident(back) Ident(round) Ident(long)
  Ident(low) Linearity Ident(tense) Max(V) Dep(V)`.split(/\s+/);

const MARKEDNESS =
  `Agree(voice) Onset NoCoda *Complex *Hiatus *VoicedObstruent Agree(place) OCP(place) Agree(back)
  Agree(round) *LongVowel Final-C SonoritySequencing SyllableContact Agree(high) OCP(strident) *NC̥ *ComplexOnset
  *ComplexCoda Agree(nasal) *CCC *ŋ *ð *θ`.split(/\s+/);

/**
 * Three strata of so many constraints in all.
 * @param trigger the constraint that makes obstruents devoice.
 * @param more low constraints for after the 40 that have usual names.
 */
export function strataOf(size, trigger, more = []) {
  const faithful = FAITHFULNESS.slice(0, Math.max(2, Math.round((size - 2) * 0.37)));
  return [
    [trigger, ...faithful],
    ['Ident(voice)'],
    [...MARKEDNESS, ...more].slice(0, size - 2 - faithful.length),
  ];
}

export const chainOf = (strata) => strata.map((stratum) => stratum.join(', ')).join(' >> ');

export const grammarLine = (strata, isRanked) =>
  isRanked ? `ranking: ${chainOf(strata)}` : `constraints: ${strata.flat().join(', ')}`;
