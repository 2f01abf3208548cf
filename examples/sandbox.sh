#!/bin/sh
# Runs a bot under bubblewrap, on Linux:
#
#   foothold match --roster class.csv --wrap examples/sandbox.sh --memory 512
#
# Foothold starts this script in the bot's folder, with the bot's command as its
# arguments. The bot can read that folder and the system's programs, and write
# only to a small /tmp of its own. It has no network and sees no other process.
set -eu

folder=$(pwd)
scratch=$((64 * 1024 * 1024))

set -- --ro-bind "$folder" "$folder" --chdir "$folder" --remount-ro /dev --remount-ro / -- "$@"

# Add an interpreter that lives elsewhere, such as /opt/conda, here and to PATH below.
for path in /usr /bin /sbin /lib /lib64 /etc/alternatives /etc/ld.so.cache /etc/java*; do
	set -- --ro-bind-try "$path" "$path" "$@"
done

# Only bubblewrap 0.7 and later can limit the size of /tmp. With an older one, each file is limited instead.
size="--size $scratch"
case $(bwrap --version) in *' 0.'[0-6].*)
	size=
	ulimit -f $((scratch / 512))
	;;
esac

# shellcheck disable=SC2086 # $size is two words or none.
exec bwrap --unshare-all --cap-drop ALL --die-with-parent --new-session \
	--clearenv --setenv PATH /usr/local/bin:/usr/bin:/bin --setenv HOME /tmp \
	--setenv LANG C.UTF-8 --setenv PYTHONUNBUFFERED 1 \
	--proc /proc --dev /dev $size --tmpfs /dev/shm $size --tmpfs /tmp \
	"$@"
