import { table } from './table';

export const services = table({
  'docker podman nerdctl docker-compose buildah': {
    download: 'pull, image|compose pull',
    publish: 'push, image|compose|manifest push, … build|bake --push',
    deploy: 'stack deploy|rm, service create|update|scale|rm',
    deleteData:
      'rm|rmi, system|image|container|volume|network|builder|buildx|compose rm|remove|prune, … down -v|--volumes',
    network: 'login|search',
  },
  'kubectl oc k': {
    network: '',
    deploy: `apply|create|replace|patch|edit|delete|scale|autoscale|set|expose|run|drain|cordon|taint|
      label|annotate, rollout restart|undo|pause|resume`,
    deleteData: 'delete',
    unless: 'config|kustomize|completion',
  },
  helm: { install: 'plugin install|update' },
  'gcloud az': { install: 'components|extension install|add|update' },
  gcloud: { deploy: 'storage cp|rsync * gs:*' },
  func: { deploy: 'azure functionapp publish' },
  'helm helmfile': {
    deploy: 'install|upgrade|uninstall|delete|rollback|apply|sync|destroy',
    publish: 'push',
    download: 'pull|fetch',
    network: 'repo|search|list|status',
  },
  'terraform tofu terragrunt': {
    deploy: 'apply|destroy|import|taint|force-unlock, run-all apply|destroy, state rm|mv|push',
    deleteData: 'destroy, apply -destroy',
    network: 'init|plan|refresh',
  },
  'pulumi cdk cdktf sam serverless sls sst amplify azd copilot eb chalice zappa': {
    deploy: `up|update|deploy|destroy|down|remove|delete|push|publish|sync|bootstrap|provision|terminate|
      rollback, svc|env|job deploy|delete`,
  },
  aws: {
    network: '',
    deploy: `* deploy|create-*|update-*|put-*|delete-*|terminate-*|run-instances|stop-*|modify-*,
      * publish-*|register-*|execute-change-set|start-deployment|start-instance*|reboot-*,
      s3 sync|cp|mv * s3:*, s3 mb|rb|rm`,
    download: 's3 cp|sync s3:* *, s3api get-object',
    deleteData: '* delete-*|terminate-*, s3 rm|rb, s3 sync --delete',
    unless: '… help $',
  },
  'gcloud az doctl oci hcloud linode-cli eksctl ibmcloud scw': {
    network: '',
    deploy: `… deploy|create|update|delete|destroy|up|submit|resize|publish|config-zip|upload-batch|
      create-deployment|update-traffic`,
    deleteData: '… delete|destroy|rm',
    download: 'storage cp gs:* *, … download',
    unless: 'config|auth|components, … list|describe|show',
  },
  'gsutil s3cmd rclone azcopy': {
    network: '',
    deploy: 'cp|rsync|sync|put|copy * gs:*|s3:*',
    download: 'cp|rsync|sync|get|copy *:* *',
    deleteData: 'rm|rb|del|delete|purge|remove',
  },
  'vercel vc': {
    deploy: '$, deploy|redeploy|promote|rollback|remove|rm|alias|.|./*, env add|rm, --prod',
    network: '',
    unless: 'build|dev|ls|list|logs|inspect|pull, -v',
  },
  'netlify ntl firebase wrangler fly flyctl railway render heroku kamal dokku deployctl convex shopify': {
    deploy: `deploy|publish|up|launch|rollback|redeploy|scale|delete|*:delete|*:destroy|*:rollback|
      *:release|*:push|*:promote|*:deploy|config:set|config:unset|ps:scale,
      pages|versions|app|theme deploy|publish|push, secret|secrets put|set|delete|unset, apps|
      volumes destroy, … execute|apply --remote`,
    deleteData: 'destroy|delete|*:delete|*:destroy|pg:reset, apps|volumes|d1 destroy|delete',
    network: '',
  },
  supabase: { deploy: 'db|config push, functions deploy|delete, secrets set', deleteData: 'db reset' },
  'surge ansible-playbook': { deploy: '', unless: '-C|--check|--syntax-check|--list-*' },
  'cap mina dep mkdocs docusaurus hugo pm2 nomad skaffold': { deploy: '… deploy|gh-deploy, job run|stop' },
  'skaffold ko kapp tilt': { deploy: 'run|apply|deploy|delete' },
  'skopeo crane oras': { publish: 'push, copy|cp * docker:*', network: '' },
  'sf sfdx': { deploy: 'project deploy start, force:source:deploy|force:source:push' },
  modal: { deploy: 'deploy, app stop' },
  tailscale: { editOutside: 'logout|down' },
  gt: { push: 'submit|ss, stack submit' },
  'argocd flux': { deploy: 'app sync|create|delete|rollback, bootstrap|reconcile' },
  'eas expo fastlane': {
    deploy: 'submit|update|publish|deploy|deliver|pilot|supply|release|beta, ios|android release|beta|deploy',
  },
  'gh glab hub': {
    network: '',
    download: 'repo|gist clone, release|run download, repo fork --clone',
    push: 'pr|mr merge, repo sync, repo create --push',
    publish: 'release create|upload|edit',
    deploy: 'workflow run *deploy*|*release*|*publish*',
    deleteData: 'release|issue|gist|secret|run|cache|repo delete, api … delete',
    forcePush: 'repo sync --force, api … delete … */git/refs/*, api … */git/refs/* … delete|force=true',
    wipeProject: 'repo delete',
    install: 'extension install',
  },
  'hg sl svn jj': {
    commit: 'commit|ci',
    push: 'push, git push',
    download: 'clone, git clone',
    discard: 'revert|purge, update|up --clean',
    dropHistory: 'strip|abandon',
  },
  svn: { download: 'checkout|co|export', push: 'commit|ci' },
  'bfg git-filter-repo': { dropHistory: '' },
  'dropdb dropuser': { deleteData: '' },
  'redis-cli valkey-cli': { deleteData: '… flushall|flushdb' },
  mysqladmin: { deleteData: '… drop' },
  prisma: { deleteData: 'migrate reset, db push --force-reset|--accept-data-loss', deploy: 'migrate deploy' },
  'rails rake artisan manage.py mix': {
    deleteData: '… db:drop|db:reset|db:purge|db:wipe|migrate:fresh|migrate:reset|ecto.drop|ecto.reset, flush',
  },
  'ping ping6 dig nslookup host whois traceroute tracepath mtr nmap': { network: '' },
  'ftp sftp lftp grpcurl websocat ssh-keyscan ssh-copy-id ngrok ab wrk hey': { network: '' },
  'test-netconnection test-connection resolve-dnsname': { network: '' },
  openssl: { network: 's_client' },
  'aria2c axel yt-dlp youtube-dl gdown degit start-bitstransfer bitsadmin': { download: '' },
  certutil: { download: '-urlcache' },
  'systemctl loginctl launchctl': { shutdown: 'poweroff|reboot|halt|kexec|suspend|hibernate|rescue|emergency' },
  systemctl: { editOutside: 'enable|disable|mask|edit' },
  pmset: { shutdown: 'sleepnow' },
  'userdel deluser': { wipeSystem: '-r|--remove|--remove-home' },
  java: { dropHistory: 'bfg*.jar|*/bfg*.jar' },
  'init telinit': { shutdown: '0|1|6' },
  diskutil: { wipeDisk: 'erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat, apfs delete*|erase*' },
  'format-volume clear-disk initialize-disk remove-partition diskpart lvremove vgremove pvremove': {
    wipeDisk: '',
    unless: '-whatif',
  },
  'cryptsetup nvme zpool zfs hdparm badblocks mdadm vssadmin': {
    wipeDisk: `luksFormat|luksErase|erase|format|sanitize|destroy, delete shadows, --security-erase*|
      --zero-superblock|-w|-wsv|-svw`,
  },
  'defaults reg': { editOutside: 'write|add|delete|import' },
  'setx chsh set-executionpolicy useradd usermod userdel': { editOutside: '' },
});
