import { resolve } from 'node:path';
import { newestText, say, wholeText, write } from '../support';

const demoNotice =
  "This is Sentinel's demo: I am a script, not Claude, so I cannot act on what you type. " +
  'The terminal, the edits and the tests are real. `npm start` opens Sentinel with your own Claude Code.';
const offScript =
  'That step did not go through. I am only the demo script and cannot improvise, so this task ends here.';

const asksForNotes = /Write handoff notes to|Bring it up to date, then end your turn/;
const freshTokens = 24_000;
/** The first context fills fast, so that the viewer soon sees a handoff. */
const tokensPerStep = { first: 15_000, later: 3_400 };
const thinkingMs = 1800;

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

function unanswered({ body: { messages } }) {
  return messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1).flatMap(blocksOf);
}

/**
 * Plays the model in one project. A scene starts when its `cue` is heard: its generator yields each tool call, is given
 * the result, and returns its last words. Handoffs, Esc and the viewer's own messages may come between any two steps.
 */
export class Actor {
  #project;
  #folder;
  #unplayed;
  #playing = [];
  /** The step whose result has not come yet. */
  #step;
  #isWritingNotes = false;
  #contexts = 0;
  #tokens = freshTokens;
  #paused;

  constructor(project, folder = '') {
    this.#project = project;
    this.#folder = folder;
    this.#unplayed = project.scenes;
  }

  /** Gives no answer until `work` is done, so that the screen stands still for it. */
  async pausedFor(work) {
    let resume;
    this.#paused = new Promise((resolve) => (resume = resolve));
    await work().finally(resume);
  }

  answer = (request) => {
    if (request.kind === 'side' || !this.#isOwn(request)) return undefined;
    if (request.kind === 'fork') return say(demoNotice, { tokens: this.#tokens });
    const reply = request.kind === 'subagent' ? this.#asSubagent(request) : this.#metered(request);
    return { delayMs: thinkingMs, gate: () => this.#paused, ...reply, tools: reply.tools?.map(this.#inFolder) };
  };

  /** The viewer may start a second session in the same folder, which must not take this one's lines. */
  #isOwn(request) {
    const { prompt = '', objective } = this.#project;
    return request.kind === 'subagent' || [prompt, objective].some((text) => wholeText(request).includes(text));
  }

  #inFolder = ({ name, input }) => ({
    name,
    input: input.file_path ? { ...input, file_path: resolve(this.#folder, input.file_path) } : input,
  });

  #asSubagent({ body: { messages } }) {
    const done = messages.filter(({ role }) => role === 'assistant').length;
    return { tokens: 14_000 + done * 2500, ...(this.#project.subagent?.[done] ?? say(demoNotice)) };
  }

  #metered(request) {
    const isFresh = !request.body.messages.some(({ role }) => role === 'assistant');
    if (isFresh) this.#contexts += 1;
    const reply = this.#reply(request);
    const cached = isFresh ? 0 : this.#tokens;
    const isFilling = this.#project.fillsContext && this.#contexts === 1 && !this.#isWritingNotes && reply.tools;
    const added = isFresh ? freshTokens : tokensPerStep[isFilling ? 'first' : 'later'];
    this.#tokens = cached + added;
    const usage = {
      input_tokens: 0,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: added,
      output_tokens: 200 + Math.round(JSON.stringify(reply).length / 3),
    };
    return { ...reply, usage };
  }

  #reply(request) {
    const heard = newestText(request);
    const blocks = unanswered(request);
    const result = blocks.find(({ type }) => type === 'tool_result');
    const wasInterrupted = heard.includes('[Request interrupted by user');
    const wroteNotes = this.#isWritingNotes && result && !wasInterrupted;
    if (result && !wasInterrupted && !this.#isWritingNotes) this.#takeResult(heard, result.is_error);

    const cued = this.#unplayed.filter(({ cue }) => heard.includes(cue));
    this.#unplayed = this.#unplayed.filter((scene) => !cued.includes(scene));
    this.#playing.push(...cued.map(({ play }) => ({ steps: play(heard) })));

    this.#isWritingNotes = !wroteNotes && asksForNotes.test(heard);
    if (wroteNotes) return say('The notes are written. A fresh context can take it from here.');
    if (this.#isWritingNotes) return this.#notes(heard);

    const isFromViewer =
      cued.length === 0 && (!result || wasInterrupted) && !/Sentinel here(?!: this is where)/.test(heard);
    const words = isFromViewer || heard.includes('sent a new message') ? [demoNotice] : [];
    this.#step ??= this.#nextStep(words);
    const text = [...words, this.#step?.text].filter(Boolean).join('\n\n');
    return this.#step ? { ...this.#step, text: text || undefined } : say(text || demoNotice);
  }

  #takeResult(text, isError) {
    const [scene] = this.#playing;
    if (this.#step) Object.assign(scene, { result: { text, isError }, isLost: isError && !this.#step.mayFail });
    this.#step = undefined;
  }

  #nextStep(words) {
    for (; this.#playing.length > 0; this.#playing.shift()) {
      const [{ steps, result, isLost }] = this.#playing;
      const { value, done } = isLost ? steps.return(offScript) : steps.next(result);
      if (!done) return value;
      words.push(value);
    }
    return undefined;
  }

  #notes(heard) {
    const [, file] = /(?:notes to|you wrote) (.+?)(?:, as one|\. Bring)/.exec(heard);
    const notes = `# Handoff notes\n\n${this.#project.notes ?? demoNotice}\n\nSTATUS: continue\n`;
    return write(file, notes, { text: 'Time to hand over. Writing down where things stand.' });
  }
}
