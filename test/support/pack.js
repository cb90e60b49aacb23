// Runs once before the tests: packs the built package, for the projects that install it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function pack({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), 'dxlearn-pack-'));
  execFileSync('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder]);
  provide('tarball', join(folder, readdirSync(folder)[0]));
  return () => rmSync(folder, { recursive: true });
}
