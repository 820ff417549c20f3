@echo off
rem The sentinel command of a packaged app, whose own binary stands in for Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
rem DEP0180 is raised by Electron itself, when it reads the archive.
"%~dp0..\..\Sentinel.exe" --disable-warning=DEP0180 "%~dp0..\app.asar\out\main\cli.js" %*
