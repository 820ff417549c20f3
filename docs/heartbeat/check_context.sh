#!/bin/sh
# Prints STATUS_OK, SWITCH_TO:<model_id> or HANDOFF_NOW. Takes the options of `sentinel check`.
# Cron's PATH is short: SENTINEL_COMMAND can name the command in full.
exec "${SENTINEL_COMMAND:-sentinel}" check "$@"
