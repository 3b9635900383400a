import workerpool from 'workerpool';
import { JOBS } from './jobs';

workerpool.worker(JOBS);
