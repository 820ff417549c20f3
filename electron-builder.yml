appId: app.sentinel.desktop
productName: Sentinel
icon: assets/icons/app.png
publish: null

directories:
  buildResources: assets/packaging

# With these go the production dependencies alone. Claude Code is a development dependency: users run their own.
files:
  - out/**
  - assets/icons/*
  - '!**/node_modules/node-pty/{src,deps,third_party,scripts}/**'
  - '!**/*.{map,pdb}'

# node-pty comes with binaries for every system, and they must be real files.
npmRebuild: false
asarUnpack:
  - '**/node_modules/node-pty/**'

electronFuses:
  # Stays on: the `sentinel` command runs the app's binary as Node, so that users need none.
  runAsNode: true
  # Off: there are no cookies, and on macOS it would ask for the keychain.
  enableCookieEncryption: false
  # Off: no page loads from file://.
  grantFileProtocolExtraPrivileges: false
  # Off: NODE_OPTIONS could load code into the app, and --inspect would open a debugger on it.
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  # No folder can stand in for the archive, and on macOS and Windows a changed archive does not start.
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Changing a fuse breaks the signature, and Apple silicon runs nothing unsigned.
  resetAdHocDarwinSignature: true

# Signed and notarized when CSC_LINK, CSC_KEY_PASSWORD and APPLE_* are in the environment.
mac:
  target: dmg
  category: public.app-category.developer-tools
  hardenedRuntime: true
  entitlements: assets/packaging/entitlements.plist
  entitlementsInherit: assets/packaging/entitlements.plist
  extendInfo:
    LSUIElement: true
    # Only alerts show their buttons.
    NSUserNotificationAlertStyle: alert
    NSMicrophoneUsageDescription: A program in one of Sentinel's terminals, such as Claude Code's /voice, wants to listen.
    NSAppleEventsUsageDescription: A program in one of Sentinel's terminals wants to control another app.
  extraResources: &posixCommand
    - from: assets/packaging/bin/sentinel
      to: bin/sentinel

win:
  target: nsis
  extraResources:
    - from: assets/packaging/bin/sentinel.cmd
      to: bin/sentinel.cmd

nsis:
  # Windows shows notifications only for an app that has this shortcut.
  createStartMenuShortcut: true

linux:
  target: [AppImage, deb]
  # `sentinel` is the command.
  executableName: sentinel-app
  syncDesktopName: true
  category: Development
  synopsis: Keeps Claude Code runs going while you are away
  maintainer: Sentinel contributors
  extraResources: *posixCommand

appImage:
  # The default turns Chromium's sandbox off for everyone.
  executableArgs: []

deb:
  compression: gz
  depends: [libgtk-3-0, libnss3, libasound2t64 | libasound2, libgbm1, libxss1, libxtst6, libnotify4, xdg-utils]
  recommends: [git, curl, bubblewrap, socat]
  afterInstall: assets/packaging/after-install.sh
  afterRemove: assets/packaging/after-remove.sh
  # Icon themes stop at 512 pixels, but this folder takes any size.
  fpm: [assets/icons/app.png=/usr/share/pixmaps/sentinel-app.png]

extraMetadata:
  # electron-builder refuses to make a deb without one.
  homepage: about:blank
