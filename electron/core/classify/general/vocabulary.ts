import { setOf } from '../text';

// Tools are too many to list, but they name their subcommands and scripts with the same few words.

export const destructive = setOf(`delete del destroy drop purge wipe erase prune truncate flush flushall flushdb nuke rm
  rmr remove terminate obliterate forget expire teardown rollback downgrade unregister deregister deprovision
  decommission undefine revoke deletion uninstall dropdb resetdb dropall deleteall`);

/** Destructive only when said of stored data. */
export const ambiguous = setOf(`reset clean clear fresh refresh down undo revert redo restore recreate empty reinit
  unseed backwards unset detach`);

export const storedData = setOf(`db dbs database databases schema migrate migration migrations data volume volumes
  bucket queue table tables index indexes indices collection cluster vm machine backup backups snapshot snapshots
  storage stream topic postgres pg mysql mongo redis sql ecto factory prod production staging users offsets seed seeds
  flyway liquibase goose dbmate sqitch umzug prisma drizzle knex sequelize typeorm alembic orm supabase secret secrets
  env records rows accounts`);

/** Said of these, a verb removes only what is made again, or tidies source code. */
export const disposable = setOf(`cache caches store dist build unused imports comments console debugger css deps
  coverage artifacts output outputs tmp temp logs log whitespace background bg failed types`);

/** What follows one of these is a name or a search term, not a subcommand. */
export const harmless = setOf(`list ls get show describe search find help man doc docs explain info view status log logs
  history test tests spec e2e bench lint check validate verify plan preview diff generate gen g make new create add init
  build compile install i why grep comment edit commit open watch dev serve start story format fmt dry can nextest
  checkout switch inspect`);
