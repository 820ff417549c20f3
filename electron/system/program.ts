import { spawn } from 'node:child_process';
import type { Env } from './environment';

export interface ProgramCall {
  file: string;
  args: string[];
  cwd: string;
  env: Env;
  input?: string;
  timeout: number;
  maxOutputBytes: number;
}

export interface ProgramResult {
  code: number | null;
  /** It took too long, or printed too much. */
  wasCutOff: boolean;
  output: Buffer;
  /** The end of its error output. */
  complaint: string;
}

/** Runs a program to its end. Rejects only if it could not be started. */
export type RunProgram = (call: ProgramCall) => Promise<ProgramResult>;

export const runProgram: RunProgram = ({ file, args, input, maxOutputBytes, ...options }) =>
  new Promise((resolve, reject) => {
    const child = spawn(file, args, { ...options, windowsHide: true });
    const output: Buffer[] = [];
    let [size, complaint] = [0, ''];
    child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxOutputBytes) child.kill();
      else output.push(chunk);
    });
    child.stderr.on('data', (chunk: Buffer) => (complaint = `${complaint}${chunk.toString()}`.slice(-400)));
    // A program that fails stops reading, and its exit tells why.
    child.stdin.on('error', () => {}).end(input);
    child.on('error', reject).on('close', (code) => {
      resolve({ code, wasCutOff: child.killed || size > maxOutputBytes, output: Buffer.concat(output), complaint });
    });
  });
