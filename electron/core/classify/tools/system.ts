import { byProgram } from '../call';
import type { Tool } from '../inquiry';
import { isRehearsal } from '../options';

/** A partitioning tool, which is harmless when it only lists. */
const partitioner: Tool = (call) => {
  const lists = call.args.some(
    (arg) =>
      /^(-l|-p|-i|-v|-J|--list|--print|--dump|--info|--verify|--json|print)$/.test(arg) ||
      (arg === '-d' && call.name === 'sfdisk'),
  );
  const changes = call.args.some((arg) => /^(-[oZzn]|--(zap|clear|new|delete).*|rm|mk\w+|resizepart)$/.test(arg));
  if ((changes || !lists) && !isRehearsal(call.args) && call.args.some((arg) => arg.startsWith('/dev/')))
    call.flag('wipeDisk');
};

export const systemTools = byProgram({
  'shutdown reboot halt poweroff restart-computer stop-computer killall5': (call) => {
    if (!call.args.some((arg) => /^(-c|-k|\/a|--help|--show|-whatif)$/i.test(arg))) call.flag('shutdown');
  },
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs': (call) => {
    if (isRehearsal(call.args) || (/ext\d$|mke2fs$/.test(call.program) && call.args.includes('-n'))) return;
    const image = call.args.find((arg) => /\.(img|raw|iso)$/.test(arg));
    if (image) call.write(image);
    else call.flag('wipeDisk');
  },
  'fdisk sfdisk cfdisk gdisk sgdisk parted blkdiscard pvcreate': partitioner,
  wipefs: (call) => {
    const options = call.options();
    if (options.has('-a -o --all --offset') && !options.has('-n --no-act')) call.flag('wipeDisk');
  },
  crontab: (call) => {
    const options = call.options('-u');
    if (options.has('-r')) call.flag('deleteData');
    if (!options.has('-l')) call.flag('editOutside');
  },
  'tail journalctl': (call) => {
    if (call.options('-n -c -u').has('-f -F --follow')) call.inquiry.work.server = true;
  },
});
