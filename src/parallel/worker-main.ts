// The script of every worker thread. The build bundles it into a string.
import { serveTasks } from './serve.js';

serveTasks();
