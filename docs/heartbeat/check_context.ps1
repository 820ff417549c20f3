# Prints STATUS_OK, SWITCH_TO:<model_id> or HANDOFF_NOW. Takes the options of `sentinel check`.
# For a scheduled task, SENTINEL_COMMAND can name the command in full.
$ErrorActionPreference = 'Stop'
$command = if ($env:SENTINEL_COMMAND) { $env:SENTINEL_COMMAND } else { 'sentinel' }
& $command check @args
exit $LASTEXITCODE
