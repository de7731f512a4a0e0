"""call.py ARGUMENT...: has a worker of `mosesprep with-workers` run `mosesprep ARGUMENT...`.

It starts in a few milliseconds, since it imports only what is built into Python.
"""

import _socket
import marshal
import posix
import sys

STDOUT, TIMES = 1, 4

queue = _socket.socket(fileno=int(posix.environ[b"MOSESPREP_QUEUE"]))
ours, theirs = _socket.socketpair()
descriptors = b"".join(n.to_bytes(4, sys.byteorder) for n in (theirs.fileno(), STDOUT, TIMES))
try:
    queue.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptors)])
    theirs.close()
    ours.sendall(marshal.dumps((sys.argv[1:], posix.umask(0))))
    ours.shutdown(_socket.SHUT_WR)
    status = ours.recv(1)
except OSError:
    status = b""
sys.exit(status[0] if status else f"mosesprep: error: {sys.argv[1]} was stopped; out of memory?")
