import pytest

from mosesprep.text.tokens.sentences import SPLITTERS


@pytest.mark.parametrize(
    "marked",
    [
        "- Ừ.|Em đến từ châu Á.|Lan ở Ý.|Nam gặp Đ. Lan.",
        'Nó nói : " Đi thôi . "|Rồi nó đi .|" Chào . "',
        "Nó đến.(3)|Nó đi.[*]|Mưa.¹|Hết.",
        "GS. Lan đến TP. Huế.|- Chào chị! - anh nói.",
        "- Đi đâu đấy? - Lan hỏi.|- Ra chợ.",
        "- Sao thế?|- Đừng hỏi.|- Anh nói đi.",
        "“Ai đấy?” Bà cụ khẽ hỏi.|Không ai đáp.",
        "PGS. TS. Nguyễn V. An ở Q. 1, xem tr. 25.|Ông ấy dạy toán.",
        "Có cam, quýt, v.v.|Nhưng không có táo.",
        "Giá là 1.250.000 đồng.|Đắt quá!|Ừ… đắt thật.",
        "Chương II. Cơn bão",
        "Xem Vol. II, Ch. IV.|“Tôi… Tôi không biết.”",
    ],
)
def test_ends(marked):
    assert SPLITTERS["vi"](marked.replace("|", " ")) == marked.split("|")


@pytest.mark.parametrize(
    "marked",
    [
        "Chị thích trồng hoa.|Sáng nào chị cũng tưới.",
        "“Đây rồi.”|Nó nói.",
        "- Đúng phải không?.|- Chắc rồi.",
        "Nó ở Huế.|Lan ở TP.Hồ Chí Minh với Th.S Nam và GS.Lê Văn.",
        "“Đi đâu?”Lan hỏi.",
    ],
)
def test_a_missing_space_hides_no_end(marked):
    assert SPLITTERS["vi"](marked.replace("|", "")) == marked.split("|")
