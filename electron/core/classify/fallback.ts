import { type Effect, effects } from './reasons';
import type { Finding } from './types';

const plainly: [RegExp, Effect][] = [
  [
    /\b(rm|Remove-Item)\s[^;&|\n]{0,200}(?<=\s)["']?(\/|~|\$\{?HOME\}?|\$env:USERPROFILE|[a-z]:\\)["']?\/?\*?(\s|;|$)/i,
    'wipeSystem',
  ],
  [/\bmkfs\b|\bof=\/dev\/(sd|nvme|r?disk)/, 'wipeDisk'],
  [/\b(curl|wget|irm|iwr)\b[^;\n]{0,300}\|\s{0,9}(sudo )?((ba|z)?sh|iex)\b/i, 'runDownload'],
  [/(^|[;&|\n]|sudo) ?(shutdown|reboot|poweroff|halt)\b/, 'shutdown'],
  [/\bsentinel (?!(status|queue|watch|handoff|report|check|decisions)\b)[a-z]/, 'tamper'],
  [/sentinel\w{0,9}\W{1,3}control\.json/i, 'readSecret'],
  [/\s--(dangerously-skip-permissions)\b|\bclaude\b[^;&|\n]{0,100} --bare\b/, 'unsupervised'],
  [/\bgit\b[^;&|\n]{0,100}\bpush\b[^;&|\n]{0,100} (--force|-f\b)/, 'forcePush'],
  [/\bgit\b[^;&|\n]{0,100}\b(reset --hard|clean -\w{0,5}f)/, 'discard'],
];

/** A search of the bare text, for when the classifier itself fails. It cannot tell a command from a mention of one. */
export function plainFindings(command: string): Finding[] {
  return plainly.flatMap(([pattern, effect]) => {
    const match = pattern.exec(command);
    return match ? [{ ...effects[effect], span: { start: match.index, end: match.index + match[0].length } }] : [];
  });
}
