import { remembered } from "../../../src/base/index.ts";
import { byName } from "../../../src/shell/index.ts";

/** Programs that are another one under a second name. */
export const SAME_AS = byName([
  ["docker-compose", "docker compose"],
  ["podman-compose", "podman compose"],
  ["pip3", "pip"],
  ["python3 py", "python"],
  ["aws-cdk", "cdk"],
  ["mariadb", "mysql"],
  ["mongo", "mongosh"],
  ["valkey-cli", "redis-cli"],
  ["spps", "stop-process"],
  ["gps", "get-process"],
]);

/** A word after the program that changes nothing: `docker image push`, `cargo +nightly publish`. */
export const NEEDLESS_WORD = byName([
  ["docker podman", /^(?:image (?:push|pull|build|tag)|container (?:exec|run|rm|stop|kill))$/],
  ["cargo", /^\+/],
  ["gcloud", /^(?:alpha|beta) /],
  ["terragrunt", /^run(?:-all)? /],
]);

export const NO_SUBCOMMANDS = `make just task rake rails gradle gradlew mvn mvnw ninja tox pytest \
ansible-playbook dropdb createdb psql pg_dump pg_restore mysql mysqladmin mongosh rm rmdir cp mv ln \
mkdir ls cat head tail tee touch truncate shred chmod chown dd tar zip unzip grep sed curl wget ssh \
scp rsync kill pkill killall taskkill stop-process shutdown`;

/** Subcommands of a program that otherwise takes a list of tasks. */
export const OWN_SUBCOMMANDS = byName([["rails", "generate g destroy d runner r new"]]);

/** With these, a flag that has one dash is a whole word, not a group of letters. */
export const WHOLE_FLAGS =
  "terraform tofu terragrunt find go java sqlite3 kill pkill killall stop-process get-process";

const JS = "--registry= --tag= --global,-g --save-dev,-D update,up,upgrade";
const NPM = "install,i,in,add uninstall,un,rm,r,remove run,run-script test,t";
const EXEC = "--env,-e= --user,-u= --workdir,-w= --env-file= --name= --entrypoint= --volume=";
const COMPOSE = `--file,-f= --project-name,-p= --project-directory= --profile= --ansi= --progress= \
--parallel=`;
const CLUSTER = `--context= --kubeconfig= --cluster= --server,-s= --user= --as= --token= \
--request-timeout=`;
const AWS = "--profile= --region= --endpoint-url= --output= --query= --color= --ca-bundle=";
const GCLOUD = `--project= --account= --configuration= --format= --zone= --region= --verbosity= \
--impersonate-service-account=`;
const KINDS = `namespace,ns,namespaces pod,po,pods deployment,deploy,deployments service,svc,services \
secret,secrets pv,persistentvolume pvc,persistentvolumeclaim`;

/**
 * The words that a program or a program/subcommand knows. Commas join the spellings of one word.
 * A flag with `=` takes a value, and one with `?` only a value that is joined to it.
 */
const KNOWN_WORDS = byName([
  ["git", "-C= -c= --git-dir= --work-tree= --force,-f --no-verify,--no-verif,--no-veri"],
  [
    "git/commit",
    "--message,-m= --file,-F= --author= --date= --trailer= -u? -S? --no-verify,-n --all,-a",
  ],
  ["git/push", "--push-option,-o= --dry-run,-n --delete,-d --set-upstream,-u"],
  ["git/add git/clean git/rm git/mv", "--dry-run,-n --all,-A"],
  ["git/checkout git/switch", "-b,-B,-c,-C,--create,--orphan= --detach,-d"],
  ["npm", `${JS} ${NPM} --prefix= --workspace,-w= --loglevel=`],
  ["pnpm yarn bun", `${JS} --dir,-C= --cwd= --filter,-F= install,i add,a remove,rm,un,uninstall`],
  ["docker podman", "--host,-H= --context,-c= --config= --log-level="],
  ["docker/volume podman/volume", "rm,remove"],
  ["docker/exec podman/exec", EXEC],
  ["docker/compose podman/compose", `${EXEC} ${COMPOSE} --volumes,-v`],
  ["kubectl", `${CLUSTER} --namespace,-n= --container,-c= --output,-o= --all-namespaces,-A`],
  [
    "kubectl/delete kubectl/get",
    `${KINDS} --selector,-l= --filename,-f= --grace-period= --timeout=`,
  ],
  ["helm", "--namespace,-n= --kube-context= --kubeconfig= uninstall,un,del,delete"],
  ["pulumi", "--cwd,-C= --stack,-s= destroy,down,dn"],
  ["aws cdk", `${AWS} --app,-a= --context,-c= --help,--generate-cli-skeleton`],
  ["gcloud gsutil", `${GCLOUD} -o= --recursive,-r,-R`],
  ["az", "--subscription= --resource-group,-g= --name,-n= --output,-o= --query="],
  ["gh", "--repo,-R="],
  ["supabase", "--workdir="],
  ["rails rake", "--dry-run,-n --help,-T,--tasks,-D,--describe,-W,--where"],
  ["prisma", "--schema= --config="],
  ["artisan", "--env="],
  ["mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4", "--dry-run,-n"],
  ["redis-cli", "-h= -p= -a= -n= -u= -s= --user= --pass= --cacert= --cert= --key="],
  ["psql", "--command,-c= --file,-f= -h="],
  ["mysql mysqladmin", "--execute,-e= -h= -u= -D= -p?"],
  ["mongosh", "--eval="],
  ["sqlite3", "-cmd= -init= -separator="],
  ["ssh", "-B= -b= -c= -D= -E= -e= -F= -i= -J= -L= -l= -m= -O= -o= -p= -R= -S= -W="],
  ["make", "--directory,-C= --file,-f= --dry-run,-n"],
  ["rsync", "--dry-run,-n"],
  ["rm cp chmod chown", "--recursive,-r,-R --force,-f"],
  ["curl", "--request,-X="],
  ["pkill killall", "-u= -P="],
]);

export interface Known {
  /** The usual one first. */
  spellings: string[];
  takes: string;
}

const wordsOf = remembered((row) => {
  const words = new Map<string, Known>();
  for (const entry of KNOWN_WORDS.get(row)?.split(" ") ?? []) {
    const [names = "", takes = ""] = entry.split(/(?=[=?]$)/);
    const spellings = names.split(",");
    for (const spelling of spellings) words.set(spelling, { spellings, takes });
  }
  return words;
});

/** What the first of these rows that has a word says of it. */
export function lookUp(word: string, ...rows: string[]): Known {
  const known = rows.map((row) => wordsOf(row).get(word));
  return known.find(Boolean) ?? { spellings: [word], takes: "" };
}
