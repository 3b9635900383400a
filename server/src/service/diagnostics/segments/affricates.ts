import { isError } from '../../../formats/finding';
import type { Verdict } from '../verdict';

/** Where a faulty line has an affricate without its tie bar, that is the likeliest cause, so its fix comes first. */
export function blamingAffricates(verdict: Verdict): Verdict {
  const hints = new Map(
    verdict.findings.filter(({ code }) => code === 'two-segments').map((hint) => [hint.span.line, hint]),
  );
  const findings = verdict.findings.map((finding) => {
    const hint = isError(finding) && finding.code !== 'syntax' && hints.get(finding.span.line);
    return hint
      ? {
          ...finding,
          message: `${finding.message} Note that ${hint.message}`,
          fixes: [...(hint.fixes ?? []), ...(finding.fixes ?? [])],
        }
      : finding;
  });
  return { ...verdict, findings };
}
