import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import type { Conversation } from '@core/app/conversations';
import { nameFromPrompt } from '@core/run/identity/names';
import { z } from 'zod';
import type { Env } from '../../system/environment';
import { claudeConfigFolder } from '../place';

const maxListed = 20;
/** Only this much of each end of a transcript is read, so that its size costs nothing. */
const endBytes = 256 * 1024;
/** The client cuts a longer folder name here, and adds a hash. */
const maxSlugLength = 200;
const transcriptName = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.jsonl$/;

const blocks = z.array(z.object({ text: z.string().optional() }));
const content = z.union([z.string(), blocks.transform((all) => all.flatMap(({ text }) => text ?? []).join('\n'))]);
const lineShape = z
  .object({
    type: z.string(),
    cwd: z.string(),
    gitBranch: z.string(),
    isMeta: z.boolean(),
    isCompactSummary: z.boolean(),
    customTitle: z.string(),
    aiTitle: z.string(),
    lastPrompt: z.string(),
    message: z.object({ content }),
  })
  .partial();
type Line = z.output<typeof lineShape>;

async function linesFrom(path: string, start: number): Promise<Line[]> {
  const text = await readAll(createReadStream(path, { start, end: start + endBytes - 1 }));
  return text.split('\n').flatMap((line) => {
    try {
      return [lineShape.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

/** The client files its own notes, such as a slash command's output, as the user's too: in tags. */
function promptOf({ type, isMeta, isCompactSummary, message }: Line): string | undefined {
  const text = message?.content.trim();
  const isTyped = type === 'user' && !isMeta && !isCompactSummary && !/^<[a-z]+(-[a-z]+)+>/.test(text ?? '');
  return isTyped ? text : undefined;
}

interface Transcript {
  id: string;
  path: string;
  size: number;
  updatedAt: number;
}

async function describe({ id, path, size, updatedAt }: Transcript, folder: string): Promise<Conversation | undefined> {
  const head = await linesFrom(path, 0);
  const lines = size > endBytes ? [...head, ...(await linesFrom(path, size - endBytes))] : head;
  // Folders whose names differ only outside ASCII share one slug.
  if (!lines.some(({ cwd }) => cwd?.normalize() === folder.normalize())) return undefined;
  const latest = (key: 'customTitle' | 'aiTitle' | 'lastPrompt' | 'gitBranch') =>
    lines.findLast((line) => line[key])?.[key];
  const firstPrompt = head.map(promptOf).find(Boolean);
  const title = [latest('customTitle'), latest('aiTitle'), firstPrompt, latest('lastPrompt')]
    .map((words) => nameFromPrompt(words))
    .find(Boolean);
  const branch = latest('gitBranch');
  return title ? { id, title, firstPrompt, branch: branch === 'HEAD' ? undefined : branch, updatedAt } : undefined;
}

async function transcriptsOf(folder: string, env: Env): Promise<Transcript[]> {
  const projects = join(claudeConfigFolder(env), 'projects');
  const slug = folder.normalize().replaceAll(/[^a-zA-Z0-9]/g, '-');
  const isOwn = (name: string) =>
    slug.length > maxSlugLength ? name.startsWith(slug.slice(0, maxSlugLength)) : name === slug;
  const found: Transcript[] = [];
  for (const name of (await readdir(projects).catch(() => [])).filter(isOwn)) {
    for (const file of (await readdir(join(projects, name))).filter((other) => transcriptName.test(other))) {
      const path = join(projects, name, file);
      const stats = await stat(path).catch(() => undefined);
      if (stats) found.push({ id: basename(file, '.jsonl'), path, size: stats.size, updatedAt: stats.mtimeMs });
    }
  }
  return found.toSorted((a, b) => b.updatedAt - a.updatedAt);
}

/** The latest conversations that Claude Code keeps for a folder, newest first. Its files are only read. */
export async function conversationsIn(folder: string, env: Env, except: ReadonlySet<string>): Promise<Conversation[]> {
  const listed: Conversation[] = [];
  for (const transcript of await transcriptsOf(folder, env)) {
    if (listed.length === maxListed) break;
    if (except.has(transcript.id)) continue;
    const conversation = await describe(transcript, folder).catch(() => undefined);
    if (conversation) listed.push(conversation);
  }
  return listed;
}
