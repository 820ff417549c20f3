name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test-and-package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm

      # As root the tests install their Debian packages and cut themselves off from the network.
      - name: Test, with a virtual desktop
        if: runner.os == 'Linux'
        run: |
          sudo --set-home env "PATH=$PATH" CI=true .ci/run
          sudo chown --recursive "$USER" .
      - name: Test
        if: runner.os != 'Linux'
        run: npm test

      - name: Package
        id: package
        # Whether the package starts is worth knowing even when a test has failed.
        if: ${{ !cancelled() }}
        # electron-builder takes an empty CSC_LINK for a path, so secrets that are not set are removed.
        run: |
          for name in CSC_LINK CSC_KEY_PASSWORD APPLE_ID APPLE_APP_SPECIFIC_PASSWORD APPLE_TEAM_ID; do
            [ -n "${!name}" ] || unset "$name"
          done
          npm run package
        env:
          CSC_LINK: ${{ secrets[format('{0}_CSC_LINK', runner.os)] }}
          CSC_KEY_PASSWORD: ${{ secrets[format('{0}_CSC_KEY_PASSWORD', runner.os)] }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}

      # Each installs the package as docs/install.md says, and runs test/packages with its `sentinel` command.
      - name: Smoke-test the deb
        if: ${{ !cancelled() && steps.package.outcome == 'success' && runner.os == 'Linux' }}
        run: |
          sudo apt-get install --yes ./dist/sentinel_*.deb
          sudo --set-home env "PATH=$PATH" CI=true INSTALLED_COMMANDS='{"deb":"/usr/bin/sentinel"}' \
            node scripts/on-desktop.mjs node node_modules/@playwright/test/cli.js test
      - name: Smoke-test the dmg
        if: ${{ !cancelled() && steps.package.outcome == 'success' && runner.os == 'macOS' }}
        run: |
          hdiutil attach dist/*.dmg -nobrowse -readonly -mountpoint "$RUNNER_TEMP/dmg"
          ditto "$RUNNER_TEMP/dmg/Sentinel.app" /Applications/Sentinel.app
          npx playwright test
        env:
          INSTALLED_COMMANDS: '{"dmg":"/Applications/Sentinel.app/Contents/Resources/bin/sentinel"}'
      - name: Smoke-test the installer
        if: ${{ !cancelled() && steps.package.outcome == 'success' && runner.os == 'Windows' }}
        shell: pwsh
        run: |
          Start-Process (Get-Item dist/*Setup*.exe).FullName -ArgumentList /S -Wait
          $command = (Get-Item "$env:LOCALAPPDATA/Programs/sentinel/resources/bin/sentinel.cmd").FullName
          $env:INSTALLED_COMMANDS = @{ installer = $command } | ConvertTo-Json -Compress
          npx playwright test

      - uses: actions/upload-artifact@v4
        with:
          name: sentinel-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.dmg
            dist/*.exe
