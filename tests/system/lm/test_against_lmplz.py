import subprocess

from hypothesis import given
from hypothesis import strategies as st

from mosesprep.lm.kneser_ney import build_lm
from mosesprep.text.files.resources import Resources
from tests.unit.lm.test_language_model import assert_same_model, read_arpa, texts


@given(texts, st.integers(1, 4))
def test_tiny_corpora_agree_with_lmplz(moses, tmp_path, lines, order):
    options = ["-o", str(order), "--discount_fallback", "-S", "40M", "-T", tmp_path]
    subprocess.run(
        [moses / "bin/lmplz", *options, "--arpa", tmp_path / "lm"],
        input="\n".join([*lines, ""]).encode(),
        capture_output=True,
        check=True,
    )
    build_lm(lines, tmp_path / "ours", order, resources=Resources(5000))
    assert_same_model(read_arpa(tmp_path / "ours"), read_arpa(tmp_path / "lm"))
