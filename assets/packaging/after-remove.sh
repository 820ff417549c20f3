#!/bin/sh
set -e
case $1 in
  remove | purge) rm -f /usr/bin/sentinel ;;
esac
