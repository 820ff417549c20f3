import { anyOf } from './text';

// Paths and names that mean the same on every machine, spelled as `Territory` spells them.

// A device whose name is in a variable is taken to be a disk.
export const disk = anyOf(
  /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|loop\d|nbd|ada?\d|da\d|k?mem$)/i,
  /^\/dev\/((\w*vg\w*|[\w-]+-vg)\/|\uE000)|^\/physicaldrive/,
);
export const stream = /^\/dev\/(null|zero|std(in|out|err)|tty\w*|fd\/.*|pts\/.*|u?random)$|^\/proc\/self\/fd\/|\/nul$/i;
export const everything = /^(\*+|\.\*|\*\.\*|\.\[[!^]\.\]\*|\.\.?\?+\*|!\(.*\)|\[\w-\w.{0,9}\]\*)$/;
export const systemFolders = [
  /^\/(bin|boot|dev|etc|lib(32|64)?|opt|proc|root|run|sbin|srv|sys|usr|var|mnt|media|nix|snap)$/i,
  /^\/(applications|library|system|private)$/i,
  /^\/(usr\/(bin|sbin|lib|lib64|local|share)|var\/lib|private\/(etc|var)|system\/library|mnt\/[a-z])$/i,
  /^(\/[a-z]:|\/mnt\/[a-z])?\/(home|users|volumes)(\/[^/]+)?$/i,
  /^\/[a-z]:(\/(windows(\/system32)?|program files( \(x86\))?|programdata))?$/,
];
export const systemFiles = /^\/(etc\/(passwd|shadow|sudoers)|boot\/(vmlinuz|initr).*|proc\/sysrq-trigger)$/;
export const personalFolder = /^(\.ssh|\.gnupg|\.config|documents|desktop|pictures|library|appdata)$/i;
export const agentNotes = /^(plans|agent-memory|memory|projects\/[^/]+\/memory)(\/|$)/;

/** All else in the store may hold a token, a key or a checkpoint's copy of one. */
export const openInStore = /^(logs(\/|$)|runs\/[^/]+\/journal\.jsonl$|runs\.json$|(?!checkpoints).*\.md$)/;

/** Files of the user's own that projects keep out of git. */
export const localFile = anyOf(
  /^\.env(rc)?$|^\.env\.(?!example|sample|template|bak)|[._]local\.\w+$/i,
  /\.(env|local|pem|key|tfvars|tfstate|sqlite3?|db)$/,
  /^(\.dev\.vars|\.npmrc|local[._]settings\.\w+|\.?(secrets?|credentials)(\.\w+)?)$/,
);

/** In the temp folder: what could be anything or is another program's, and the whole of Claude Code's own folder. */
export const sharedInTemp = anyOf(
  /^([*?[.\uE000]|tmp\.?\*|(tmux|ssh|systemd)[-*]|sentinel-?\*)/i,
  /^claude[-\d*]*($|\/[*?[\uE000])/,
);
