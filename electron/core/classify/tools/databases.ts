import { byProgram } from '../call';
import { isRehearsal } from '../options';
import { DUMP } from '../text';

const destructiveQueries = [
  /(^|;|\\n|^--\w+=)\s{0,40}(drop\s+(table|database|schema|keyspace|owned|measurement)|truncate\s|delete\s+from)/im,
  /\balter\s+table\s+\S{1,200}\s+drop\s+column\b|\bdetach\s+delete\b/i,
  /^\s{0,9}(restore\s+database|\.restore\s|flush(all|db)\b)/i,
  /\.(drop(Database)?|deleteMany|drop_all)\(|\.(delete_all|destroy_all)\b/,
  /\.objects\.\S{0,200}\.delete\(|::truncate\(/,
];

export const destroysData = (query: string): boolean =>
  query.includes(DUMP) || destructiveQueries.some((pattern) => pattern.test(query));

export const databaseTools = byProgram({
  'psql pgcli mysql mycli mariadb sqlite3 duckdb mongo mongosh sqlcmd sqlplus clickhouse-client cqlsh': (call) => {
    const files = call.args.filter((arg) => arg.includes('.sql')).map((arg) => call.read(arg.replace(/^--file=/, '')));
    call.inquiry.spend(call.stdin.length);
    if ([...call.args, ...files, call.stdin].some(destroysData)) call.flag('deleteData');
    if (call.args.some((arg) => /^(-h$|--host|\w+(\+srv)?:\/\/)/.test(arg))) call.flag('network');
  },
  'pg_dump pg_dumpall mysqldump mariadb-dump': () => DUMP,
  'zcat gzcat bzcat xzcat zstdcat gunzip gzip zstd': (call) =>
    call.options().operands.some((path) => call.read(path) === DUMP) ? DUMP : undefined,
  pg_restore: (call) => {
    const options = call.options('-d -f -h -p -U -j -n -t -F');
    if (isRehearsal(call.args) || options.has('-l --list')) return undefined;
    if (options.has('-d --dbname')) call.flag('deleteData');
    return DUMP;
  },
});
