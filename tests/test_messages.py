import ast
import pickle
import re
from pathlib import Path
from string import Formatter

import onestroke
from onestroke.base.messages import Message, catalogue, translate

SOURCE = Path(onestroke.__file__).parent


def templates():
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Message":
                assert isinstance(node.args[0], ast.Constant), f"{path}:{node.lineno}: no literal"
                yield node.args[0].value


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_message_has_a_translation():
    assert sorted(set(templates()) - set(catalogue("zh"))) == []


def test_translations_use_the_same_values():
    assert [key for key, text in catalogue("zh").items() if fields(key) != fields(text)] == []


def test_no_translation_is_left_over():
    page = "".join(path.read_text("utf-8") for path in SOURCE.glob("web/**/*.[hj][ts]*"))
    page = re.sub(r"\s+", " ", page)
    assert [key for key in set(catalogue("zh")) - set(templates()) if key not in page] == []


def test_counts_agree_with_their_nouns():
    assert [Message("{n:move/moves}", n=n) for n in (1, 2000)] == ["1 move", "2,000 moves"]


def test_values_stay_text():
    assert Message("{name}", name="{0} {x}") == "{0} {x}"


def test_a_message_can_be_translated_after_crossing_processes():
    inner = Message("The start")
    message = Message("{role} {cell} is a wall, not a free cell.", role=inner, cell=(0, 1))
    assert translate(pickle.loads(pickle.dumps(message)), "zh") == "起点 (0, 1) 是墙，不是空白格。"


def test_the_chinese_keeps_to_its_words_and_its_colons():
    """空格 is also the space character, and 走法 means a path's moves."""
    prose = (re.sub(r"\{.*?\}|`.*?`|https://", "", text) for text in catalogue("zh").values())
    assert [text for text in prose if re.search("空格(?!键)|随机走法|:", text)] == []
