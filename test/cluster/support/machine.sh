#!/bin/bash
# Makes new namespaces look like a machine of their own, and runs a command there: machine.sh COMMAND…
set -euo pipefail

mount --make-rshared /
for folder in /run /var/log /var/lib; do mount -t tmpfs tmpfs "$folder"; done

# The kubelet would write these, for the whole machine. It is shown files that already say what it wants.
mkdir /run/sysctl
for pair in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
  kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  file=$(mktemp -p /run/sysctl)
  echo "${pair#*=}" > "$file"
  mount --bind "$file" "/proc/sys/${pair%=*}"
done

# It is also shown 32 cores and 128 GiB, so that the chart's default requests fit. Containers see what there really is.
sed 's/^MemTotal:.*/MemTotal: 134217728 kB/' /proc/meminfo > /run/meminfo
mount --bind /run/meminfo /proc/meminfo
for folder in cpu node; do mount -t tmpfs tmpfs "/sys/devices/system/$folder"; done
echo 0-31 > /sys/devices/system/cpu/online
for core in $(seq 0 31); do
  topology=/sys/devices/system/cpu/cpu$core/topology
  mkdir -p "$topology"
  echo "$core" > "$topology/core_id"
  echo 0 > "$topology/physical_package_id"
done

# The default route leads to the other end of a cable, and no further.
ip link set lo up
ip link add node type veth peer name nowhere
ip address add "$NODE_ADDRESS/24" dev node
ip link set node up
ip link set nowhere up
ip route add default dev node
echo 1 > /proc/sys/net/ipv4/ip_forward

# The tests find the ingress and the cluster's Services by name.
echo "127.0.0.1 localhost
$NODE_ADDRESS api.example.test media.example.test" > /run/hosts
echo "nameserver $NODE_ADDRESS" > /run/resolv.conf
for file in hosts resolv.conf; do
  # It may be a link into /run, which is empty here.
  mkdir -p "$(dirname "$(realpath -m "/etc/$file")")" && { test -e "/etc/$file" || touch "/etc/$file"; }
  mount --bind "/run/$file" "/etc/$file"
done

# Not `exec`: the first process has to reap the container runtime's orphans.
"$@" &
wait $!
