"""A home network of its own, in namespaces. Nothing in it can reach the machine's real one."""

import subprocess
from contextlib import ExitStack, contextmanager

_AVAHI = """
[server]
enable-dbus=no
use-ipv6=no
[publish]
disable-publishing=yes
"""
_HOLD = ["sh", "-c", "echo ready; exec cat"]  # It ends when the test does, even a killed one.


class Machine:
    def __init__(self, holder):
        self.pid = str(holder.pid)
        self.inside = ["nsenter", "--target", self.pid, "--net", "--mount"]

    def run(self, script):
        return subprocess.check_output([*self.inside, "sh", "-ec", script], text=True)

    def take_address(self, address):
        self.run(f"ip address flush eth0; ip address add {address}/24 dev eth0")
        self.run("ip route replace default dev eth0")
        self.address = address


class Home(ExitStack):
    """All of its machines see one set of files, with a disk at /media/STICK."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._router = self._hold(["unshare", "--net", "--mount"])
        # Only multicast DNS gives names here.
        (folder / "nsswitch.conf").write_text(
            "passwd: files\ngroup: files\nhosts: files mdns4_minimal\n"
        )
        self._router.run(
            f"""ip link add wifi type bridge mcast_snooping 0; ip link set wifi up
            mount --bind {folder}/nsswitch.conf /etc/nsswitch.conf
            mount --bind /dev/null /etc/resolv.conf
            mount -t tmpfs none /run
            mount -t tmpfs none /media; mkdir /media/STICK; mount -t tmpfs none /media/STICK"""
        )

    def machine(self, address):
        machine = self._hold([*self._router.inside, "unshare", "--net"])
        self._router.run(
            f"""ip link add to{machine.pid} type veth peer name eth0 netns {machine.pid}
            ip link set to{machine.pid} master wifi up"""
        )
        machine.run("ip link set lo up; ip link set eth0 up")
        machine.take_address(address)
        return machine

    def phone(self, address):
        """A machine with Avahi, the resolver of most Linux systems."""
        phone = self.machine(address)
        (self._folder / "avahi.conf").write_text(_AVAHI)
        flags = ["--no-drop-root", "--no-chroot", "--no-rlimits", "-f", self._folder / "avahi.conf"]
        avahi = self.keep_running([*phone.inside, "avahi-daemon", *flags], stderr=subprocess.PIPE)
        assert any(b"startup complete" in line for line in avahi.stderr)
        return phone

    def keep_running(self, command, **options):
        return self.enter_context(_running(command, **options))

    def _hold(self, command):
        holder = self.keep_running(
            [*command, *_HOLD], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert holder.stdout.readline(), "Making a network namespace takes root."
        return Machine(holder)


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
