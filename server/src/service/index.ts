/** All that the hosts, the language server and the command line use of the service. */
export { type Analysis, type Context, type Destination, type Task, type Writes } from './contract/analysis';
export { Lazy } from './contract/lazy';
export { annotate, mostSevere, quickCheck, thoroughCheck } from './diagnostics/diagnose';
export { type Annotation } from './diagnostics/annotation';
export { ANALYSES, analysisById, TASKS } from './dispatch/analyses';
export { ANALYSE, analysisChoices, CHOOSE_LEARNER, COMMANDS, type Command } from './dispatch/commands';
export { answerInEditorWords, inEditorWords } from './dispatch/editor-words';
export { describeOptions, filesIn, givenOptions } from './dispatch/options';
export { answerFor, runAnalysis, type Finished } from './dispatch/run';
export { complete } from './editor/completion';
export { describe } from './editor/describe';
export { definitionAt } from './editor/segments/definition';
export { formatCounted } from './editor/segments/edits';
export { completeSounds } from './editor/segments/completion';
export { helpfulIn } from './editor/fixes/next-steps';
export { hasFixes, offersFor, type Offer } from './editor/fixes/offers';
export { proposalsAt, type Proposal } from './editor/fixes/proposals';
export { hover, type Hover } from './editor/hover';
export { outline } from './editor/outline';
export { paste } from './editor/paste';
export { editTable, TABLE_EDITS } from './editor/table-edits';
export { LEARNER_OPTIONS } from './learning/learner';
export { learnerChoices, LEARNERS } from './learning/learners';
export { grammarFileOf } from './study/grammars';
export { studyOf } from './study/load';
export {
  builtInOf,
  documentOf,
  LINKS,
  linksOf,
  NO_SUCH_FILE,
  stemOf,
  type Fetched,
  type Link,
  type Source,
  type Sources,
} from './study/sources';
export { plainText, printable, type Paint } from './views/plain-text';
export { some } from './wording';
