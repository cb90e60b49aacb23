// A Redis server and queue workers of one's own, as child processes on loopback. The benchmark uses them too.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';

/** The built `dxlearn` command. */
export const COMMAND = fileURLToPath(new URL('../../dist/command.js', import.meta.url));

/** A loopback port that was opened and has just been closed. */
export async function closedPort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a program, and waits until it prints some words. `stop` resolves with its exit code. */
export async function startProcess(program, args, words, env = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const exited = once(child, 'exit');
  let output = '';
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text;
        if (output.includes(words)) resolve();
      });
    }
    exited.then(() => reject(new Error(`${program} ended early:\n${output}`)), reject);
  });
  const stop = async (signal = 'SIGKILL') => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { pid: child.pid, stop };
}

/** Starts a server that has a password and writes nothing to disk. */
export async function startRedis(port, ...settings) {
  port ??= await closedPort();
  const password = 'test-password';
  const args = ['--bind', '127.0.0.1', '--port', port, '--requirepass', password, '--save', '', '--dir', tmpdir()];
  const server = await startProcess('redis-server', [...args, ...settings].map(String), 'Ready to accept');
  return { ...server, port, password, url: `redis://:${password}@127.0.0.1:${port}` };
}

/** Starts `dxlearn worker` with one thread. */
export function startWorker(url, flags = [], command = [COMMAND]) {
  const args = [...command, 'worker', '--count', '1', ...flags];
  return startProcess(process.execPath, args, 'Serving', { DXLEARN_REDIS_URL: url });
}
