import type { Command } from "./parse/commands.ts";
import { changesDefaultBranch, installsWithOther, movesHooks } from "./project.ts";
import { givesWipingSql } from "./sql.ts";
import {
  dropsInMongo,
  flushesRedis,
  isThrowaway,
  namesManyObjects,
  namesStorage,
} from "./stores.ts";
import { formatsDisk, killsRuntime, runsDownload } from "./system.ts";

/** A text that it gives is the safer way for this very case. */
type Test = (command: Command, all: Command[], root: string) => boolean | string;

/** Built-in rules that share a reason. */
export interface Group {
  /** One a line. A comment says what `when` asks for. */
  rules: string;
  when?: Test;
  unless?: (command: Command) => boolean;
  reason: string;
  instead: string;
}

const WIPES_DATA = {
  unless: isThrowaway,
  reason: "It wipes data that git cannot bring back.",
  instead: "Apply a migration, change only the rows that you mean, or use a test database.",
};
const DESTROYS = {
  reason: "It destroys live infrastructure or its data.",
  instead: "Show what would go with a plan, a list or a dry run.",
};
const SKIPS_HOOKS = {
  reason: "It skips the project's git hooks.",
  instead: "Run it with the hooks, and fix what they report.",
};
const WIPES_DISK = { reason: "It wipes a disk.", instead: "Use an image file." };

const data: Group[] = [
  {
    rules: `prisma migrate reset
      prisma db push {--force-reset,--accept-data-loss}
      {rails,rake} db:{drop,drop:*,reset,reset:*,purge,purge:*,migrate:reset,truncate_all,seed:replant}
      {manage.py,django-admin,django} {flush,reset_db}
      artisan {migrate:fresh,migrate:refresh,migrate:reset,db:wipe}
      supabase db reset
      typeorm{,-ts-node-commonjs,-ts-node-esm} schema:drop
      sequelize{,-cli} {db:drop,db:migrate:undo:all}
      mikro-orm {schema:drop,schema:fresh,migration:fresh}
      knex migrate:rollback --all
      dotnet ef database drop
      mix {ecto.reset,ecto.drop}
      console doctrine:{database,schema}:drop
      {sqlx,diesel} database {drop,reset}
      alembic downgrade base
      flyway clean
      liquibase {drop-all,dropAll}
      dropdb *
      mysqladmin drop`,
    ...WIPES_DATA,
  },
  {
    rules:
      "{psql,mysql,sqlite3} # with DROP DATABASE, SCHEMA or TABLE, TRUNCATE, or DELETE without WHERE",
    when: givesWipingSql,
    ...WIPES_DATA,
  },
  { rules: "redis-cli # with FLUSHALL or FLUSHDB", when: flushesRedis, ...WIPES_DATA },
  { rules: "mongosh # with drop() or dropDatabase()", when: dropsInMongo, ...WIPES_DATA },
  {
    rules: `{docker,podman} volume {rm,prune}
      {docker,podman} system prune --volumes
      {docker,podman} compose down --volumes
      podman system reset`,
    reason: "It deletes volumes, and the data in them.",
    instead: "Stop or remove the containers, and keep their volumes.",
  },
];

const cloud: Group[] = [
  {
    rules: `{terraform,tofu,terragrunt,pulumi,cdk,cdktf} destroy
      {terraform,tofu} apply -destroy
      kubectl delete --all
      helm uninstall
      aws s3 rb
      aws s3 rm --recursive
      aws * delete-{bucket,db-instance,db-cluster,cache-cluster,replication-group,table,cluster,instance,volume,stack}
      aws ec2 terminate-instances
      gcloud projects delete
      gcloud * {instances,databases,clusters,buckets,disks,deployments} delete
      gcloud storage rm --recursive
      gsutil rb
      gsutil rm -r
      az {group,vm,vmss,aks,cosmosdb,redis} delete
      az cosmosdb * database delete
      az sql {db,server} delete
      az {postgres,mysql} {db,server,flexible-server} delete
      az {postgres,mysql} flexible-server db delete
      az storage {account,container,fs} delete
      az stack * delete
      az devops project delete
      az storage blob delete-batch
      heroku {pg:reset,apps:destroy,addons:destroy}
      railway {volume,project,environment} delete
      railway delete
      {fly,flyctl} {volumes,volume,vol,apps} {destroy,delete}
      supabase projects delete
      {neon,neonctl} {projects,databases} delete
      pscale database delete
      turso db destroy
      wrangler d1 delete
      wrangler {r2,kv} {bucket,namespace} delete
      firebase firestore:delete {--all-collections,--recursive}
      doctl databases delete
      vercel project {rm,remove}
      gh repo delete`,
    ...DESTROYS,
  },
  {
    rules: "gsutil rm # of all in a folder\ngcloud storage rm # of all in a folder",
    when: namesManyObjects,
    ...DESTROYS,
  },
  { rules: "kubectl delete # of a namespace, pv or pvc", when: namesStorage, ...DESTROYS },
];

const gitHooks: Group[] = [
  {
    rules: `git {commit,push} --no-verify
      {HUSKY=0,LEFTHOOK=0,LEFTHOOK=false,SKIP=*} git {commit,push}`,
    ...SKIPS_HOOKS,
  },
  { rules: "git {commit,push} # with -c core.hooksPath", when: movesHooks, ...SKIPS_HOOKS },
];

const system: Group[] = [
  {
    rules: "{pkill,killall,kill,taskkill,stop-process} # of a runtime such as node, by name",
    when: killsRuntime,
    reason: "It also ends the user's other programs, and perhaps this agent.",
    instead: "End the one process by its id or its port.",
  },
  { rules: "{mkfs,mkfs.*,mke2fs} # on a disk", when: formatsDisk, ...WIPES_DISK },
  {
    rules: `diskutil {eraseDisk,eraseVolume,zeroDisk,randomDisk,secureErase,partitionDisk,reformat}
      diskutil apfs {deleteContainer,deleteVolume,eraseVolume}
      {format-volume,clear-disk,remove-partition}
      format *:
      wipefs {-a,--all}
      sgdisk {-Z,--zap-all}
      blkdiscard /dev/*`,
    ...WIPES_DISK,
  },
  { rules: "dd of=/dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,md,dm-,mapper/}*", ...WIPES_DISK },
  {
    rules: "chmod {777,0777,a+rwx,a=rwx,ugo+rwx} -R",
    reason: "It lets every user change every file.",
    instead: "Give only the rights that are needed, such as u+rwX.",
  },
  {
    rules: "{sh,bash,zsh,dash,ksh,fish,eval,source,.,invoke-expression} # running a download",
    when: runsDownload,
    reason: "It runs code that nobody has read.",
    instead: "Save the script to a file and read it first, or use a package manager.",
  },
];

const main: Group = {
  rules: "git {commit,push} # to the default branch",
  when: changesDefaultBranch,
  reason: "Changes reach the default branch through review.",
  instead: "Work on a branch: git switch -c <name>.",
};

const packageManager: Group = {
  rules: "{npm,pnpm,yarn,bun} # installing where the lock file is another's",
  when: installsWithOther,
  reason: "It would make a second lock file.",
  instead: "Use the project's package manager.",
};

export const PACKS = new Map([
  ["data", data],
  ["cloud", cloud],
  ["git-hooks", gitHooks],
  ["system", system],
  ["main", [main]],
  ["package-manager", [packageManager]],
]);
