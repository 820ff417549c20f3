import { table } from './table';

const deployScript = 'deploy|deploy:*|deploy-*|deploy_*|*:deploy';
const checkScript = `deploy*check*|deploy*dry*|deploy*test*|deploy*lint*|deploy*plan|deploy*diff|deploy*status|
      deploy*local*|test:*|build:*|lint:*|check:*`;

export const packageManagers = table({
  'npm pnpm yarn bun cnpm': {
    install: `install|i|in|isntall|ci|clean-install|it|install-test|add|a|update|up|upgrade|
      uninstall|un|remove|rm|r|link|dedupe|prune|create,
      global add|remove|upgrade, audit fix, init *, workspaces focus`,
    publish: 'publish|unpublish|deprecate, npm publish, dist-tag add|rm, run|run-script publish|release, release',
    network: 'view|info|show|search|outdated|audit|login|whoami|ping',
    editOutside: 'config set|delete, set',
  },
  yarn: { install: '$', unless: '-v' },
  'make gmake just task rake mage': {
    publish: 'publish',
    install: 'install|uninstall',
    unless: '-n',
  },
  'npm pnpm yarn bun make gmake just task rake mage': {
    deploy: `${deployScript}, run|run-script ${deployScript}`,
    unless: `${checkScript}, run ${checkScript}, -n`,
  },
  'deploy.sh deploy.ps1 deploy-prod.sh deploy-production.sh deploy-staging.sh': { deploy: '' },
  'publish.sh publish.ps1': { publish: '' },
  'pip pipx': {
    install: 'install|uninstall|upgrade|upgrade-all|inject|reinstall',
    download: 'download',
    network: 'index|search',
    editOutside: 'config set|unset',
  },
  'pip-sync easy_install ensurepip add-apt-repository': { install: '' },
  uv: {
    install:
      'add|remove|sync, pip install|uninstall|sync, tool install|upgrade|uninstall|run, python install, self update',
    publish: 'publish',
  },
  'poetry pdm pipenv rye hatch flit pixi maturin': {
    install: 'add|install|update|upgrade|remove|uninstall|sync, self|global add|install|update',
    publish: 'publish|upload',
  },
  'conda mamba micromamba': { install: 'install|create|update|upgrade|remove|uninstall, env create|update|remove' },
  'twine setup.py': { publish: '… upload', install: 'install|develop' },
  cargo: {
    install: 'install|binstall|uninstall|add|remove|update|fetch',
    publish: 'publish|yank|release',
    network: 'search',
    unless: '--list',
  },
  rustup: { install: 'install|update|uninstall, toolchain|component|target add|install|remove|uninstall' },
  go: { install: 'get|install, mod download' },
  gem: { install: 'install|i|update|uninstall', publish: 'push|yank' },
  'bundle bundler': { install: 'install|add|update|remove, $', unless: '-v' },
  composer: { install: 'install|i|require|update|upgrade|remove|create-project, global require|update|remove' },
  'dotnet nuget': {
    install: 'restore|install, add|remove … package, package add, new install, tool|workload install|update|restore',
    publish: 'push, nuget push|delete',
  },
  'mvn mvnw': { install: '… dependency:get|dependency:resolve', publish: '… deploy|release:perform' },
  'gradle gradlew sbt': {
    publish:
      '… publish|*:publish|publishPlugins|publishToSonatype|publishToMavenCentral|*publish*Repository|publishSigned',
  },
  'mix rebar3': { install: 'deps.get|deps.update|archive.install|local.hex', publish: 'hex.publish' },
  'dart flutter': { install: 'pub get|add|upgrade|remove, pub global activate', publish: 'pub publish' },
  'pod carthage swift': { install: 'install|update|bootstrap, package resolve|update', publish: 'trunk push' },
  'deno jsr': { install: 'install|add|remove|upgrade', publish: 'publish', deploy: 'deploy' },
  'cabal stack opam luarocks nimble vcpkg conan pecl pear tlmgr ansible-galaxy': {
    install: 'install|upgrade|remove, collection|role install',
    publish: 'upload|publish',
  },
  'cpan cpanm': { install: '*' },
  'apt apt-get aptitude nala dnf yum microdnf zypper apk pkg port snap flatpak': {
    install: `install|in|reinstall|add|del|remove|erase|purge|autoremove|upgrade|dist-upgrade|full-upgrade|
      build-dep|groupinstall|refresh`,
    network: 'update',
    download: 'download|source',
    unless: '-s',
  },
  'dnf yum zypper flatpak': { install: 'update' },
  'pacman yay paru': { install: '-s|-sy|-sy*u|-su*|-u|-r*' },
  'dpkg rpm': { install: '-i|-iv*|-u|-uv*|-r|-e|--install|--remove|--purge', unless: '-I|-q*' },
  brew: {
    install: 'install|reinstall|upgrade|uninstall|remove|rm, tap *, bundle $|install, cask install',
    network: 'update|search',
    download: 'fetch',
    unless: '-n',
  },
  'winget choco scoop mas': { install: 'install|add|upgrade|update|uninstall|remove', publish: 'push' },
  'msiexec installer emerge add-appxpackage': { install: '' },
  'install-module install-package install-script update-module uninstall-module install-psresource': { install: '' },
  'nix nix-env': { install: 'profile install|add|remove|upgrade, -i|-ia|--install' },
  'nvm fnm volta asdf mise pyenv rbenv rvm sdk tfenv ghcup corepack': {
    install: 'install|i|uninstall|upgrade|enable|prepare, plugin add',
  },
  mise: { install: 'use' },
  'playwright cypress puppeteer': { install: 'install|install-deps, browsers install' },
  'expo ng astro nuxi shadcn storybook': { install: 'install|add, update *, module add' },
  'pre-commit': { install: 'install-hooks|autoupdate, --install-hooks' },
  'xcode-select softwareupdate cmake': { install: '--install' },
  kubectl: { install: 'krew install|upgrade' },
  'code cursor': { install: '--install-extension' },
  'lerna changeset vsce ovsx': { publish: 'publish|unpublish' },
  'semantic-release release-it np publish-module gh-pages': { publish: '' },
  goreleaser: { publish: 'release|$', unless: '--snapshot' },
  'huggingface-cli hf ollama kaggle': { download: '… download|pull', publish: 'upload|push', deleteData: 'rm' },
});
