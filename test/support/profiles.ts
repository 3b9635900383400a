/** Candidates that are nothing but their marks. */
import { Table } from '../../server/src/engine/eval/table';
import { best } from './brute-force';

export const tableOf = (profiles) =>
  new Table(profiles.map((violations) => ({ parse: '', overt: '', violations })));

/** The profile that a total ranking picks, by brute force. */
export const winnerOf = (profiles, order) =>
  best(
    profiles,
    order.map((c) => [c]),
  )[0];
