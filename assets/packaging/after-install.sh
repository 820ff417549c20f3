#!/bin/sh
set -e
ln -sf /opt/Sentinel/resources/bin/sentinel /usr/bin/sentinel
# Chromium's sandbox needs its helper to be setuid wherever user namespaces are restricted, as on Ubuntu 24.04.
chmod 4755 /opt/Sentinel/chrome-sandbox
