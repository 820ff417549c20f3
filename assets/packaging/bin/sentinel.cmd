@echo off
rem The sentinel command of a packaged app, whose own binary stands in for Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Sentinel.exe" "%~dp0..\app.asar\out\main\cli.js" %*
