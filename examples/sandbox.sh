#!/bin/sh
# A wrapper for --wrap that runs a bot in the built-in sandbox, as --sandbox does. The referee sets $FOOTHOLD.
exec "${FOOTHOLD:-foothold}" sandbox -- "$@"
