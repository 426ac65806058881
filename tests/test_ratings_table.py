import pytest

from vaglio import api
from vaglio.domain import errors

LONG = "unit,rater,value\n" + "".join(
    f"u{unit},{rater},{value}\n"
    for rater, values in (("Anna", "12455"), ("Bruno", "22554"))
    for unit, value in enumerate(values)
)


@pytest.fixture
def read(tmp_path):
    def read_text(text, level="ordinal", **settings):
        (tmp_path / "ratings.csv").write_text(text, encoding="utf-8")
        return api.RatingsTable(tmp_path / "ratings.csv", level, **settings)

    return read_text


@pytest.mark.parametrize(
    "text",
    [
        LONG,
        "Ratings 2026\n\n"
        + LONG.replace(",", ";").replace("unit;rater;value", "Item;Valutatore;Voto"),
        LONG.replace("u3,Anna", "u3,anna ") + "u0,Anna,1\nu9,Anna,NA\nu9,Bruno,\n",
        "unit,Anna,Bruno\n1,1,2\n2,2,2\n3,4,5\n4,5,5\n5,5,4\n",
        ";Anna;Bruno\na;1,0;2\nb;2;2\nc;4;5\nd;5;5\ne;5;4,0\n",
        "unit,Anna,Bruno,Mean\n1,1,2,1.5\n2,2,2,2\n3,4,5,4.5\n4,5,5,5\n5,5,4,4.5\nTotal,17,18,\n",
        "unit,Anna,Model\n1,1,2\n2,2,2\n3,4,5\n4,5,5\n5,5,4\n",
        "unit,N,Bruno\n1,1,2\n2,2,2\n3,4,5\n4,5,5\n5,5,4\n",
        ",0,1\n0,1,2\n1,2,2\n2,4,5\n3,5,5\n4,5,4\n",
        "document,unit,A,B\nx,1,1,2\nx,2,2,2\ny,1,4,5\ny,2,5,5\ny,3,5,4\n",
        "unit,system,A,B\n1,x,1,2\n2,x,2,2\n1,y,4,5\n2,y,5,5\n3,y,5,4\n",
        "Anna,Bruno\n1,2\n2,2\n4,5\n5,5\n5,4\n",
    ],
)
def test_long_tables_and_matrices_give_the_same_alpha(read, text):
    (row,) = read(text).agreement()
    assert (row.alpha, row.items) == (pytest.approx(0.736, abs=5e-4), 5)


def test_worded_values_need_their_order(read):
    words = LONG
    for digit, word in zip("1245", ("bad", "poor", "good", "Great"), strict=True):
        words = words.replace(f",{digit}\n", f",{word}\n")
    with pytest.raises(errors.NotNumbers, match=r"row 2 of ratings\.csv holds “bad”"):
        read(words)
    ordered = read(words, order=["bad", "poor", "good", "great"])
    assert ordered.agreement()[0].alpha == pytest.approx(0.736, abs=5e-4)
    assert read(words, "nominal").agreement()[0].alpha == pytest.approx(0.229, abs=5e-4)


def test_criteria_are_pooled_only_on_one_scale(read):
    def criteria(second):
        rows = "".join(
            f"{n // 2},R{n % 2},{a},{b}\n"
            for n, (a, b) in enumerate(zip("112355", second, strict=True))
        )
        return [row.criterion for row in read("unit,rater,q1,q2\n" + rows).agreement()]

    assert criteria([2, 2, 3, 5, 5, 5]) == ["q1", "q2", None]
    assert criteria([20, 25, 30, 50, 90, 100]) == ["q1", "q2"]


@pytest.mark.parametrize(
    ("text", "level", "cause"),
    [
        (LONG + "u0,Anna,3\n", "ordinal", "row 12: This rater already gave"),
        (LONG + "u7,,3\n", "ordinal", "lacks its unit or its rater"),
        (LONG + "u7,Anna,-3\n", "ratio", "zero or more"),
        ('unit,A,B\n1,"1,200",3\n2,4,5\n', "interval", "decimal or a thousand"),
        ("rater,value\nAnna,1\n", "nominal", "Expected the columns"),
        ("Frase,Anna,Bruno\n0,1,2\n1,2,2\n2,1,1\n", "ordinal", "a rater or the units"),
        ("101,102,103\n1,2,2\n3,3,4\n", "ordinal", "raters' numbers or ratings"),
        (LONG, "metric", "no level"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_cause(read, text, level, cause):
    with pytest.raises(api.VaglioError, match=cause):
        read(text, level)


def test_a_matrix_has_its_columns_as_raters_and_no_other(read):
    assert read("Anna,Bruno\n1,2\n4,4\n5,4\n").reading == "Read 3 units and 2 raters: Anna, Bruno."
