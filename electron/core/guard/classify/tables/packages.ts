import { table } from './table';

const deployScript = 'deploy|deploy:prod*|deploy-prod*|deploy:stag*|deploy-stag*|deploy:dev|deploy:preview';

export const packageManagers = table({
  'npm pnpm yarn bun cnpm': {
    install: `install|i|in|isntall|ci|clean-install|it|install-test|add|a|update|up|upgrade|uninstall|un|remove|rm|r|link|dedupe|prune|create,
      global add|remove|upgrade, audit fix, init *, workspaces focus`,
    publish: 'publish|unpublish|deprecate, npm publish, dist-tag add|rm, run|run-script publish|release, release',
    deploy: `${deployScript}, run|run-script ${deployScript}`,
    network: 'view|info|show|search|outdated|audit|login|whoami|ping',
    editOutside: 'config set|delete, set',
  },
  yarn: { install: '$', unless: '-v' },
  'make gmake just task rake mage': {
    deploy: deployScript,
    publish: 'publish',
    install: 'install|uninstall',
    unless: '-n',
  },
  'deploy.sh deploy.ps1': { deploy: '' },
  'pip pipx': {
    install: 'install|uninstall|upgrade|upgrade-all|inject|reinstall',
    download: 'download',
    network: 'index|search',
  },
  'pip-sync easy_install ensurepip': { install: '' },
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
  },
  rustup: { install: 'install|update|uninstall, toolchain|component|target add|install|remove|uninstall' },
  go: { install: 'get|install, mod download' },
  gem: { install: 'install|i|update|uninstall', publish: 'push|yank' },
  'bundle bundler': { install: 'install|add|update|remove, $', unless: '-v' },
  composer: { install: 'install|i|require|update|upgrade|remove|create-project, global require|update|remove' },
  'dotnet nuget': {
    install: 'restore|install, add|remove … package, package add, tool|workload install|update|restore',
    publish: 'push, nuget push|delete',
  },
  'mvn mvnw': { install: '… dependency:get|dependency:resolve', publish: '… deploy|release:perform' },
  'gradle gradlew sbt': {
    publish: '… publish|*:publish|publishPlugins|publishToSonatype|publishToMavenCentral|publishSigned',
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
    install:
      'install|in|reinstall|add|del|remove|erase|purge|autoremove|upgrade|dist-upgrade|full-upgrade|build-dep|groupinstall|refresh',
    network: 'update',
    download: 'download|source',
    unless: '-s',
  },
  'dnf yum zypper flatpak': { install: 'update' },
  'pacman yay paru': { install: '-s|-sy|-syu|-syyu|-su|-u|-r|-rs|-rns|-rsn' },
  'dpkg rpm': { install: '-i|-iv*|-u|-uv*|-r|-e|--install|--remove|--purge' },
  brew: {
    install: 'install|reinstall|upgrade|uninstall|remove|rm, tap *, bundle $|install, cask install',
    network: 'update|search',
    download: 'fetch',
  },
  'winget choco scoop mas': { install: 'install|add|upgrade|update|uninstall|remove', publish: 'push' },
  'msiexec installer emerge install-module install-package install-script update-module uninstall-module install-psresource add-appxpackage':
    { install: '' },
  'nix nix-env': { install: 'profile install|add|remove|upgrade, -i|-ia|--install' },
  'nvm fnm volta asdf mise pyenv rbenv rvm sdk tfenv ghcup corepack': {
    install: 'install|i|uninstall|upgrade|enable|prepare, plugin add',
  },
  'playwright cypress puppeteer': { install: 'install|install-deps, browsers install' },
  'code cursor': { install: '--install-extension' },
  'lerna changeset vsce ovsx': { publish: 'publish|unpublish' },
  'semantic-release release-it np publish-module gh-pages': { publish: '' },
  goreleaser: { publish: 'release|$', unless: '--snapshot' },
  'huggingface-cli hf ollama kaggle': { download: '… download|pull', publish: 'upload|push', deleteData: 'rm' },
});
