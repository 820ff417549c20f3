/** What stands where a secret stood. */
export const hidden = '[hidden]';

const { raw } = String;

/** How the name of a secret ends. Plurals are left out, since `max_tokens` is none. */
const secretName = `(?:${[
  raw`password|passwd|passphrase|(?<![a-z])pass|[_-]pwd?|token|secret|(?<![a-z])auth|[_-]pat|credentials?`,
  raw`(?:api|access|account|secret|private|signing|encryption|master|license|subscription)[_ -]?key(?:[_-]?base)?`,
].join('|')})`;
const quoted = raw`\\"[^"\n]{1,4000}?\\"|"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'`;
/** It ends where a shell or a URL would go on, so that no command hides behind the mask. */
const word = raw`(?:[^\s"'\x60&;|]|[&;](?=[^\s"'\x60&;|=]+(?:["'\n]|$)))+`;
const value = raw`(?<secret>${quoted}|["']?${word})`;
/** A password may hold an `@` or a `/` of its own, so a host has a dot, or no `@` after it. */
const host = raw`(?:[\w-]{1,63}\.[\w.:-]{1,200}/|[^\s@"']{1,2000}(?:[\s"']|$))`;
const sameCommand = raw`\b[^\n;|&]{0,300}?\s`;

const isSecretName = new RegExp(`${secretName}$`, 'i');
/** A variable, a substitution, a wildcard or a word that says there is no secret. */
const isNoSecret =
  /^\$(?:[A-Z_][A-Z\d_]*|[a-z_]+)$|\$[({]|`|<\(|^[*<>{=]+$|^<[\w -]+>$|^(?:true|false|null|none|undefined)$/;
const isPlainWord = /^[A-Za-z][a-z]{0,14}[.,:)]*$|^[^\p{L}\p{N}]+$/u;
const isAboutPassword = /^(?:required|incorrect|invalid|missing|expired|wrong|not|no|yes|string|sorry|permission)\b/i;

interface Rule {
  /** Ends in the group `secret`. */
  pattern: RegExp;
  /** For where ordinary words stand as often as secrets do. */
  unless?: RegExp;
}

const rule = (source: string, flags = '', unless?: RegExp): Rule => ({
  pattern: new RegExp(source, `g${flags}`),
  unless,
});

const keyShapes = [
  raw`sk-(?:ant|proj|svcacct|admin|or|live|test)-[\w-]{8,}|sk-(?=[\w-]{0,40}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{8,}`,
  raw`gh[pousr]_\w{8,}|github_pat_\w{16,}|gl(?:pat|rt|dt|ptt)-[\w-]{12,}|xox[a-z]-[\w-]{8,}|xapp-\d-[\w-]{8,}`,
  raw`(?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{8,}|ya29\.[\w.-]{16,}|GOCSPX-[\w-]{16,}|SG\.[\w-]{16,}\.[\w-]{16,}`,
  raw`(?:npm|hf|gsk|whsec|tk|sbp|dop_v1|shpat|lin_api)_[A-Za-z\d]{24,}|(?:pypi|xai|tskey|AGE-SECRET-KEY)-[\w-]{32,}`,
  raw`hv[sb]\.[\w-]{24,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|(?:bot)?\d{8,10}:AA[\w-]{30,}|(?<!sha\d{3}:)[\da-f]{48,}`,
];

const rules: Rule[] = [
  rule(raw`(?<secret>-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,50}-----|$))`),
  rule(raw`://[^\s/:"']{0,200}:(?!\d+[/?#"'])(?<secret>[^\s"]{1,2000}?)(?=@${host})`),
  rule(raw`https?://(?<secret>[\w.%~-]{16,2000})(?=@)`, 'i'),
  rule(raw`(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks)/(?<secret>[\w/-]+)`),
  rule(raw`(?<![\w-])(?<secret>${keyShapes.join('|')})`),
  rule(
    raw`authorization\\?["']?[:=] ?\\?["']?(?:(?:bearer|basic|token|apikey|bot) +|(?!\w+ +\S))(?<secret>${word})`,
    'i',
  ),
  rule(raw`\bbearer +(?<secret>[\w.~+/=-]+)`, 'i', isPlainWord),
  rule(raw`\bcookie: ?(?<secret>[\w.-]+=[^\s"';]*(?:; ?[\w.-]+=[^\s"';]*){0,50})`, 'i'),
  rule(raw`[?&](?:key|sig|(?:x-\w+-)?signature)=(?<secret>[^\s"'&#]+)`, 'i'),
  rule(raw`${secretName}=(?![=>])${value}`, 'i'),
  rule(raw`(?:_KEY|\bKEY|[A-Z]PASS|_SALT|(?:PASSWORD|SECRET|TOKEN)_(?!FILE|PATH|URL|DIR|NAME)[A-Z\d_]{1,40})=${value}`),
  rule(raw`(?:${secretName}|_key)\\?["']?\]?[ \t]{0,40}(?::=?|=>?|：)[ \t]{0,40}(?<secret>${quoted})`, 'i'),
  rule(
    raw`(?:pass(?:word|wd|phrase)|パスワード|密码)(?: for \S{1,200})?[ \t]{0,40}[:=：][ \t]{0,40}${value}`,
    'i',
    isAboutPassword,
  ),
  rule(raw`(?:${secretName}|_key)[ \t]{0,40}(?::(?!:)|= )[ \t]{0,40}${value}`, 'i', isPlainWord),
  rule(raw`(?<![\w-])--?[\w-]{0,40}?${secretName} +(?![-<>])${value}`, 'i'),
  rule(raw`(?:password|identified by) (?<secret>${quoted})`, 'i', /^\s|\s$/),
  rule(
    raw`(?:password|passphrase|token|secret|api[_ -]?key|access_key) (?:is |was )?(?=[^\s/]{0,40}\d)(?=\S{6})${value}`,
    'i',
  ),
  rule(raw`\b(?:curl|wget)${sameCommand}(?:-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,200}:${value}`),
  rule(raw`\b(?:mysql\w{0,10}|mariadb)${sameCommand}-p${value}`),
  rule(raw`\b(?:sshpass(?= -p)|login|mongo\w{0,10})${sameCommand}-p ?${value}`),
  rule(raw`\bredis-cli${sameCommand}-a ${value}`),
  rule(raw`\bsecret set${sameCommand}(?:-b|--body)[ =]${value}`),
  rule(raw`\b(?:echo|printf) (?:-n )?${value}(?= ?\|[^\n;|&]{0,300}(?:--password-stdin|--with-token|sudo -S))`),
];

function hide(secret: string, unless?: RegExp): string {
  const [, open = '', inside = '', close = ''] = /^(\\?["']|)([^]*?)(\1|)$/.exec(secret) ?? [];
  const isHidden = /^\\?\[hidden\\?\]/.test(inside);
  return isHidden || isNoSecret.test(inside) || unless?.test(inside) ? secret : `${open}${hidden}${close}`;
}

/** The text with `[hidden]` for each password, token and key. Mask before cutting: half a secret has no shape. */
export const mask = (text: string): string =>
  rules.reduce(
    (masked, { pattern, unless }) =>
      masked.replaceAll(pattern, (match, secret: string) => match.slice(0, -secret.length) + hide(secret, unless)),
    text,
  );

/** Whether a reader of the masked text misses something, also where it was masked before it came here. */
export const holdsSecret = (text: string): boolean => mask(text).includes(hidden);

/** These are looked up again, and a hash looks like a key. */
const isIdentifier = /^(?:id|kind|hash|commit)$|Id$/;

/** Plain data with all its text masked. A field that is named as a secret is hidden whole. */
export function maskData<Data>(data: Data, name = ''): Data {
  if (typeof data === 'string' && !isIdentifier.test(name))
    return (data && isSecretName.test(name) ? hide(data) : mask(data)) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => maskData(item, name)) as Data;
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, maskData(item, key)])) as Data;
}
