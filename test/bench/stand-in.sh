#!/bin/sh
# Takes the client's place where a benchmark measures the terminal or the app alone: it runs each line typed into it.
[ "$1" = --version ] && exec echo 2.1.358
echo READY
while read -r line; do eval "$line"; done
