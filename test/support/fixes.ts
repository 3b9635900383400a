import { documentOf, offersFor, proposalsAt } from '../../server/src/service';
import { findings, sourcesOf } from './service';

/** What the light bulb offers on a line, counted from 0. */
export async function offered(files, line, found) {
  const sources = await sourcesOf(files);
  return offersFor(sources, proposalsAt(documentOf(sources.main), found ?? (await findings(files)), line));
}
