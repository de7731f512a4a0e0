import pytest

from mosesprep.values.recasing import Recaser
from mosesprep.values.restoring import Restorer, train_recaser

PAIRS = [
    ("we met Anna Moss", "ta gặp Anna Moss"),
    ("we met Foreign Minister Lee", "ta gặp Bộ trưởng Ngoại giao Lee"),
    ("we met the King", "ta gặp nhà Vua"),
    ("we saw South Africa", "ta thấy Nam Phi"),
    ("king stone hope", "vua đá mong"),
    ("a foreign water board", "ban nước ngoài"),
]


@pytest.fixture(scope="module")
def recasers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    for name, lines in zip(("en", "vi"), zip(*PAIRS * 5, strict=True), strict=True):
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    (folder / "links").write_text("0-0 1-1 2-2\n" * len(PAIRS) * 5)
    for source, target in ("en", "vi"), ("vi", "en"):
        recaser = train_recaser(folder / source, folder / target, folder / "links")
        recaser.save(folder / f"{source}.npz")
    return {language: Recaser.load(folder / f"{language}.npz") for language in ("en", "vi")}


@pytest.mark.parametrize(
    ("language", "source", "decoded", "expected"),
    [
        ("en", "met Anna Stone", "gặp anna đá", "gặp Anna Stone"),
        ("en", "met Anna King", "gặp anna vua", "gặp Anna King"),
        ("en", "met Mrs. King", "gặp bà vua", "gặp bà King"),
        ("en", "met the King", "gặp nhà vua", "gặp nhà vua"),
        ("en", "met Foreign Minister", "gặp ngoại trưởng", "gặp ngoại trưởng"),
        ("en", "Hope for water", "mong có nước", "mong có nước"),
        ("vi", "Ông Lê Văn Nam đến", "he pear civil south came", "Mr. Lê Văn Nam came"),
        ("vi", "Bà Hoa đến", "she flower came", "Ms. Hoa came"),
        ("vi", "gặp Lê Văn Nam", "met le van nam", "met le van nam"),
        ("vi", "thấy Nam Phi", "saw south africa", "saw south africa"),
        ("vi", "thấy Đồng Nai", "saw bronze deer", "saw Đồng Nai"),
        ("vi", "gặp Hội Đồng", "met the council", "met the council"),
    ],
)
def test_a_name_is_copied_and_a_title_is_not(recasers, language, source, decoded, expected):
    links = " ".join(f"{n}-{n}" for n in range(len(decoded.split())))
    restored = Restorer(recasers[language], language).restore(
        f"{decoded} ||| {links}", source, source
    )
    assert restored.lower() == expected.lower()
    assert all(word in restored for word in expected.split() if word.istitle())
