import pydoc
import subprocess
import sys

import mosesprep


def test_the_main_names_load_only_when_used():
    script = "import sys, mosesprep; print([m for m in sys.modules if 'mosesprep.' in m])"
    assert subprocess.check_output([sys.executable, "-c", script]) == b"[]\n"
    tour = pydoc.render_doc(mosesprep, renderer=pydoc.plaintext)
    for name in mosesprep.__all__:
        assert getattr(mosesprep, name).__name__ == name
        assert name in mosesprep.__doc__
        assert f"{name}(" in tour
