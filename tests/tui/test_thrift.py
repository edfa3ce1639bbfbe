import pyte
from hypothesis import given
from hypothesis import strategies as st

from tui.screen.thrift import thrifty

SPANS = st.tuples(
    st.sampled_from(["", "1;", "3;", "7;"]),
    st.integers(16, 18),
    st.integers(16, 17),
    st.sampled_from(["", "\n", "\n\x1b[15;1H"]),
)


def painted(output):
    screen = pyte.Screen(200, 40)
    pyte.Stream(screen).feed(output)
    cells = [(y, x, cell) for y, row in screen.buffer.items() for x, cell in row.items()]
    return sorted(cells), screen.cursor.attrs


@given(st.lists(SPANS, max_size=12), st.sampled_from(["x", "x" + " " * 14]))
def test_the_shorter_output_paints_the_same_screen(spans, text):
    output = "".join(
        f"\x1b[{how}38;5;{fore};48;5;{back}m{text}\x1b[0m{gap}" for how, fore, back, gap in spans
    )
    assert painted(thrifty(output, erases=True)) == painted(output)
    assert len(thrifty(output, erases=True)) <= len(output)
