// The worker's side of a pool.
import { BUILT_IN_STEPS } from '../catalog/steps.js';
import { checkOptions } from '../core/options.js';
import type { Dataset } from '../data/dataset.js';
import type { Reviver } from '../recipe/codec.js';
import { type StepFactory, someStepFactories } from '../recipe/define-step.js';
import { runTask } from '../recipe/engine.js';
import type { StepDefinition } from '../recipe/step.js';
import { importSteps, reviverWith } from './known-steps.js';
import type { BatchMessage, Outcome, ToWorker } from './messages.js';
import { type Colleagues, nestedExecutor } from './nested.js';
import { createPacker, unpackData } from './pack-data.js';
import { type Port, parentPort } from './platform.js';
import { decodeError, decodeResult, decodeTasks, encodeError, encodeResult, encodeTasks } from './wire.js';

/** Options of `serveTasks`. */
export interface ServeTasksOptions {
  /** Your own steps, as `defineStep` returned them. */
  steps?: readonly StepFactory[];
}

const PROGRESS_EVERY_MS = 20;
// An idle thread collects no garbage, so only ending it gives its memory back.
const IDLE_AFTER_MS = 30_000;

class Server {
  private readonly datasets = new Map<string, Dataset>();
  private readonly running = new Map<number, AbortController>();
  private readonly offers = new Map<number, { progress(fits: number): void; end(outcome: Outcome): void }>();
  private readonly pack = createPacker();
  private reviver?: Promise<Reviver>;
  private idleTimer?: ReturnType<typeof setTimeout>;
  private offerCount = 0;
  private spare = false;

  constructor(
    private readonly port: Port,
    private readonly definitions: readonly StepDefinition[],
  ) {}

  receive(message: ToWorker): void {
    if (message.type === 'batch') void this.serve(message);
    else if (message.type === 'cancel') this.running.get(message.id)?.abort();
    else if (message.type === 'spare') this.spare = message.spare;
    else if (message.type === 'advance') this.offers.get(message.offer)?.progress(message.fits);
    else this.offers.get(message.offer)?.end(message.outcome);
  }

  private async serve(batch: BatchMessage): Promise<void> {
    const { id } = batch;
    for (const dataId of batch.forget) this.datasets.delete(dataId);
    if (batch.data) this.datasets.set(batch.dataId, unpackData(batch.data));
    const controller = new AbortController();
    this.running.set(id, controller);
    clearTimeout(this.idleTimer);

    const start = performance.now();
    const outcome = await this.work(batch, controller.signal).catch((error) => ({ error: encodeError(error) }));
    this.running.delete(id);
    this.port.send({ type: 'end', id, outcome, milliseconds: performance.now() - start });
    if (this.running.size === 0) this.idleTimer = setTimeout(() => this.port.send({ type: 'idle' }), IDLE_AFTER_MS);
  }

  private async work({ id, tasks, dataId, steps }: BatchMessage, signal: AbortSignal): Promise<Outcome> {
    const data = this.datasets.get(dataId) as Dataset;
    this.reviver ??= importSteps(steps).then((imported) => reviverWith([...this.definitions, ...imported]));
    const reviver = await this.reviver;
    const executor = nestedExecutor(this.colleagues(id, reviver));

    let fits = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const report = (): void => {
      clearTimeout(timer);
      if (fits > 0) this.port.send({ type: 'progress', id, fits });
      fits = 0;
      timer = undefined;
    };
    const progress = (more: number): void => {
      fits += more;
      timer ??= setTimeout(report, PROGRESS_EVERY_MS);
    };

    const results = [];
    for (const task of decodeTasks(tasks, reviver)) {
      results.push(encodeResult(await runTask(data, task, { signal, progress }, executor)));
    }
    report();
    return { results };
  }

  private colleagues(id: number, reviver: Reviver): Colleagues {
    return {
      anyIdle: () => this.spare,
      run: async (data, tasks, { signal, progress }) => {
        const offer = this.offerCount++;
        const parcel = await this.pack(data);
        signal?.throwIfAborted();
        this.port.send({ type: 'offer', id, offer, parcel, tasks: encodeTasks(tasks) });
        const outcome = await new Promise<Outcome>((end) => this.offers.set(offer, { progress, end }));
        this.offers.delete(offer);
        if ('error' in outcome) throw decodeError(outcome.error);
        return outcome.results.map((result) => decodeResult(result, reviver));
      },
    };
  }
}

/** Makes this thread serve a pool. Call it at the top of the script that the option `spawn` of `workers` starts. */
export function serveTasks(options: ServeTasksOptions = {}): void {
  const { steps = [] } = checkOptions('serveTasks', options, { steps: someStepFactories() });
  const port = parentPort();
  const server = new Server(
    port,
    [...BUILT_IN_STEPS, ...steps].map(({ definition }) => definition),
  );
  port.listen((message) => server.receive(message));
}
