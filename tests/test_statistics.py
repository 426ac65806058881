import math

import krippendorff
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from support import write_csv
from vaglio import api
from vaglio.analysis import tally as tallying
from vaglio.analysis.agreement import agreement
from vaglio.analysis.alpha import alphas
from vaglio.analysis.alpha_intervals import log_f_jackknife
from vaglio.analysis.holm import holm
from vaglio.analysis.intervals import (
    mean_interval,
    mean_with_error,
    t_interval,
    two_sided_p,
    wilson,
)
from vaglio.analysis.raters import cohen_kappa
from vaglio.analysis.ratings import Ratings, Scale
from vaglio.analysis.student import critical, tails
from vaglio.analysis.tally import Tally
from vaglio.domain.grid import Level
from vaglio.domain.results import Gap, Method
from vaglio.report import agreement_wording

# Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability", example C. One rater a line.
FOUR_OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
# Shrout and Fleiss (1979), table 2.
FOUR_JUDGES = [(9, 6, 8, 7, 10, 6), (2, 1, 4, 1, 5, 2), (5, 3, 6, 2, 6, 4), (8, 2, 8, 6, 9, 7)]


@pytest.fixture
def table(tmp_path):
    def read(by_rater, level):
        rows = [
            (unit, f"R{rater}", value)
            for rater, values in enumerate(by_rater)
            for unit, value in enumerate(values)
            if value != "."
        ]
        return api.RatingsTable(
            write_csv(tmp_path / "r.csv", [("unit", "rater", "value"), *rows]), level
        )

    return read


def ratings_of(matrix, documents=None):
    """Items in rows; -1 is missing."""
    item, rater = np.nonzero(matrix >= 0)
    return Ratings(item, item if documents is None else documents[item], rater, matrix[item, rater])


def library_alpha(matrix, scale):
    values = np.where(matrix >= 0, scale.points[matrix], np.nan).T
    return krippendorff.alpha(
        values, value_domain=scale.points, level_of_measurement=scale.level.value
    )


FIVE = Scale(Level.ORDINAL, (1.0, 2.0, 3.0, 4.0, 5.0), numeric=True)
TWO = Scale(Level.NOMINAL, (0.0, 1.0), numeric=False)


@pytest.mark.parametrize(
    ("level", "published"),
    [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849), ("ratio", 0.797)],
)
def test_alpha_matches_krippendorffs_example(table, level, published):
    (row,) = table(FOUR_OBSERVERS, level).agreement()
    assert row.alpha == pytest.approx(published, abs=5e-4)
    assert (row.items, row.ratings, row.raters) == (11, 40, 4)


def test_gwets_coefficients_match_his_example_on_the_same_matrix(table):
    (row,) = table(FOUR_OBSERVERS, "ordinal").coefficients()
    assert (row.ac1, row.ac1_se) == pytest.approx((0.77544, 0.14295), abs=1e-5)
    assert (row.ac2, row.ac2_se) == pytest.approx((0.914, 0.10396), abs=1e-5)
    assert row.fleiss_kappa == pytest.approx(0.76117, abs=1e-5)


def test_intraclass_correlations_match_shrout_and_fleiss(table):
    (row,) = table(FOUR_JUDGES, "interval").coefficients()
    found = [getattr(row, f"icc_{model}_{raters}") for raters in "1k" for model in (1, 2, 3)]
    assert found == pytest.approx([0.17, 0.29, 0.71, 0.44, 0.62, 0.91], abs=5e-3)


def test_cohens_kappa_by_hand(table):
    # Agreeing on 3 of 4, where chance gives 5/16; the mean gap is 1/4 against 7/8 by chance.
    (row,) = table(["1233", "1223"], "ordinal").pair_kappas()
    assert (row.kappa, row.kappa_linear) == pytest.approx((7 / 11, 5 / 7))
    assert cohen_kappa(np.array([0, 0]), np.array([0, 0]), 1 - np.eye(2)) is None


def test_bias_and_alpha_without_each_rater(table):
    rows = table(["1234", "1234", "2345"], "interval").rater_effects()
    assert [row.bias for row in rows] == pytest.approx([-0.5, -0.5, 1])
    assert rows[2].alpha_without == pytest.approx(1)
    assert rows[0].alpha_without == pytest.approx(
        table(["1234", "2345"], "interval").agreement()[0].alpha
    )


def test_missing_is_not_a_category(table):
    (row,) = table(["445", "44.", ".45"], "nominal").agreement()
    assert (row.alpha, row.raw_agreement) == (1, 1)


def test_an_unfinished_rater_drops_no_item(table):
    (row,) = table(["123451", "123452", "123..."], "ordinal").agreement()
    assert (row.items, row.ratings) == (6, 15)


def test_no_variation_is_undefined_with_full_raw_agreement(table):
    (row,) = table(["5555", "5555"], "ordinal").agreement()
    assert (row.alpha, row.raw_agreement, row.gap) == (None, 1, Gap.NO_VARIATION)


def test_a_correct_zero_is_explained(table):
    (row,) = table(["5555", "5554"], "ordinal").agreement()
    assert (row.alpha, row.raw_agreement) == pytest.approx((0, 0.75))
    assert "by chance" in agreement_wording.agreement_notes([row], None)[0]


@pytest.mark.parametrize(
    ("level", "expected"), [("ordinal", 0.736), ("nominal", 0.229), ("interval", 0.880)]
)
def test_the_level_asked_for_is_the_level_used_and_named(table, level, expected):
    (row,) = table(["12455", "22554"], level).agreement()
    assert (row.level, row.alpha) == (level, pytest.approx(expected, abs=5e-4))


@pytest.mark.parametrize(
    ("by_rater", "gap"), [(["1.", ".2"], Gap.NO_SHARED_ITEMS), (["1", "2"], Gap.ONE_ITEM)]
)
def test_undefined_has_a_reason(table, by_rater, gap):
    (row,) = table(by_rater, "ordinal").agreement()
    assert (row.alpha, row.low, row.gap) == (None, None, gap)
    assert agreement_wording.reading(row).startswith("Undefined")


@given(
    seed=st.integers(0, 10**6),
    level=st.sampled_from(Level),
    values=st.sampled_from([2, 5, 40]),
    block=st.sampled_from([1, 90, 10**6]),
)
def test_the_kernel_equals_the_library_with_each_document_left_out(seed, level, values, block):
    random = np.random.default_rng(seed)
    matrix = np.where(random.random((30, 4)) < 0.3, -1, random.integers(0, values, (30, 4)))
    matrix[:6, :2] = [0, 1]
    documents = np.append(np.arange(6), random.integers(0, 6, 24))
    scale = Scale(level, tuple(np.arange(values) ** 1.5), numeric=True)
    expected = [library_alpha(matrix[documents != left], scale) for left in range(-1, 6)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tallying, "_BLOCK_CELLS", block)
        found = alphas(Tally.of(ratings_of(matrix, documents), values), scale)
    assert found == pytest.approx(expected, abs=1e-9)


def simulated_scale(random, items, raters=7):
    scores = random.normal(2, 0.9, (items, 1)) + random.normal(0, 0.7, (items, raters))
    return scores.round().clip(0, 4).astype(np.int64)


def simulated_pass_fail(random, items):
    failing = random.random((items, 1)) < 0.1
    return (random.random((items, 2)) < np.where(failing, 0.75, 0.03)).astype(np.int64)


def test_the_log_f_interval_follows_its_definition():
    matrix, documents = simulated_scale(np.random.default_rng(3), 24), np.arange(24) // 3
    f = [
        math.log((1 + 6 * a) / (1 - a))
        for a in (library_alpha(matrix[documents != d], FIVE) for d in range(-1, 8))
    ]
    reach = stats.t.ppf(0.975, 7) * math.sqrt(7 * np.var(f[1:]))
    expected = [(math.exp(end) - 1) / (math.exp(end) + 6) for end in (f[0] - reach, f[0] + reach)]
    row = agreement(ratings_of(matrix, documents), FIVE)
    assert [row.low, row.high] == pytest.approx(expected)
    assert (row.method, row.documents) == (Method.LOG_F, 8)


@pytest.mark.parametrize(
    ("simulate", "items", "scale"), [(simulated_scale, 8, FIVE), (simulated_pass_fail, 40, TWO)]
)
def test_intervals_cover_the_true_alpha_in_small_simulated_studies(simulate, items, scale):
    random = np.random.default_rng(11)
    truth = agreement(ratings_of(simulate(random, 100_000)), scale).alpha
    rows = [agreement(ratings_of(simulate(random, items)), scale) for _ in range(600)]
    assert 0.92 <= np.mean([r.low <= truth <= r.high for r in rows if r.low is not None]) <= 0.985


def simulated_ceiling(random, items):
    scores = random.normal(4.6, 0.9, (items, 1)) + random.normal(0, 0.7, (items, 7))
    return scores.round().clip(0, 4).astype(np.int64)


def simulated_crowd(random, items):
    return (random.random((items, 25)) < random.choice([0.75, 0.03], (items, 1))).astype(np.int64)


@pytest.mark.parametrize(("simulate", "scale"), [(simulated_ceiling, FIVE), (simulated_crowd, TWO)])
def test_a_ceiling_or_many_raters_do_not_make_alpha_too_sure(simulate, scale):
    random = np.random.default_rng(12)
    truth = agreement(ratings_of(simulate(random, 20_000)), scale).alpha
    rows = [agreement(ratings_of(simulate(random, 8)), scale) for _ in range(150)]
    assert np.mean([r.low <= truth <= r.high for r in rows if r.low is not None]) >= 0.93


@pytest.mark.parametrize("level", Level)
def test_a_ceiling_raises_only_the_upper_end_whatever_the_order_of_items(level):
    matrix, scale = np.full((8, 7), 4), Scale(level, FIVE.numbers, numeric=True)
    matrix[0, :2], matrix[1, 0], matrix[2, 3] = 3, 3, 2
    row, turned = (agreement(ratings_of(m), scale) for m in (matrix, matrix[::-1]))
    low, high = log_f_jackknife(Tally.of(ratings_of(matrix), 5), scale)
    assert (row.method, row.low) == (Method.RAISED, low) and high < 0.4 < row.high < 1
    assert (turned.low, turned.high) == pytest.approx((row.low, row.high))


def test_shifting_an_interval_scale_leaves_the_upper_end_where_it_was():
    matrix = np.full((12, 3), 2)
    matrix[:6, 0], matrix[6, 0] = 4, 0
    scales = (Scale(Level.INTERVAL, tuple(np.arange(5) + least), True) for least in (0.0, 0.1))
    whole, shifted = (agreement(ratings_of(matrix), scale) for scale in scales)
    assert (shifted.method, shifted.high) == (Method.RAISED, pytest.approx(whole.high))


def test_a_nought_makes_a_ratio_scale_rest_on_few_ratings():
    ratings = ratings_of(simulated_scale(np.random.default_rng(3), 24))
    scales = (Scale(Level.RATIO, tuple(np.arange(5.0) + least), True) for least in (0, 1))
    assert [agreement(ratings, scale).method for scale in scales] == [Method.RAISED, Method.LOG_F]


def test_the_jeffreys_bootstrap_follows_its_definition():
    row = agreement(ratings_of(np.array([[0, 0]] * 33 + [[0, 1]] * 3 + [[1, 1]] * 4)), TWO)
    _, split, failed = np.random.default_rng(4).dirichlet([33.5, 3.5, 4.5], 200_000).T
    share = failed + split / 2
    expected = np.quantile(1 - split / (2 * share * (1 - share)), [0.025, 0.975])
    assert (row.method, [row.low, row.high]) == (Method.JEFFREYS, pytest.approx(expected, abs=0.02))


def test_two_values_in_a_few_long_documents_get_the_jackknife():
    ratings = ratings_of(simulated_pass_fail(np.random.default_rng(1), 120), np.arange(120) // 30)
    row = agreement(ratings, TWO)
    assert (row.method, row.low) == (Method.RAISED, log_f_jackknife(Tally.of(ratings, 2), TWO)[0])


def test_a_means_interval_is_skewed_near_an_end_and_plain_in_the_middle():
    assert mean_interval(3, 0.05, 30, (1, 5)) == pytest.approx(t_interval(3, 0.05, 30), abs=1e-3)
    low, high = mean_interval(4.9, 0.05, 8, (1, 5))
    assert low < t_interval(4.9, 0.05, 8)[0] and 4.9 < high < 5
    assert mean_interval(1.1, 0.05, 8, (1, 5)) == pytest.approx((6 - high, 6 - low))


def test_a_means_interval_is_no_wider_than_any_ratings_could_warrant():
    # Seven fives and a one: even the exact binomial interval stays above 2.89.
    low, high = mean_interval(*mean_with_error(np.array([5.0] * 7 + [1]), np.arange(8)), (1, 5))
    assert (low, high) == pytest.approx([1 + 4 * end for end in wilson(7 / 8, 7)])
    assert low > 1 + 4 * stats.binomtest(7, 8).proportion_ci().low


def test_rounding_is_not_variation():
    assert mean_with_error(np.full(20_000, 200 / 3), np.arange(20_000))[1] is None


@pytest.mark.parametrize("freedom", [*range(1, 12), 30, 199, 5_000, 200_000, 10**7])
def test_students_t_equals_scipys(freedom):
    points = [0, 1e-6, *np.linspace(-6, 6, 96), 12.7, 30, math.inf, math.nan]
    expected = 2 * stats.t.sf(np.abs(points), freedom)
    assert [tails(t, freedom) for t in points] == pytest.approx(expected, 1e-7, 0, nan_ok=True)
    assert critical(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-8)


def test_perfect_agreement():
    binary = agreement(ratings_of(np.array([[0, 0]] * 36 + [[1, 1]] * 4)), TWO)
    assert (binary.low < 0.9, binary.high, binary.prevalence, binary.ac1) == (True, 1, 0.1, 1)
    scale = agreement(ratings_of(np.array([[0, 0], [2, 2], [4, 4], [1, 2]])), FIVE)
    assert (scale.low, scale.gap) == (None, Gap.LITTLE_VARIATION)


def test_a_wide_scale_with_many_units():
    random = np.random.default_rng(5)
    matrix = (random.integers(10, 90, (10_000, 1)) + random.integers(-10, 11, (10_000, 3))).astype(
        np.int64
    )
    row = agreement(ratings_of(matrix), Scale(Level.INTERVAL, tuple(map(float, range(101))), True))
    by_variances = 1 - matrix.var(1, ddof=1).mean() / matrix.var(ddof=1)
    assert row.low < row.alpha == pytest.approx(by_variances) and row.alpha < row.high


def test_with_equal_documents_the_jackknife_is_a_t_test_on_their_means():
    values = np.random.default_rng(2).normal(0.4, 1, 24)
    value, error, clusters = mean_with_error(values, np.arange(24) // 4)
    expected = stats.ttest_1samp(values.reshape(6, 4).mean(1), 0)
    assert two_sided_p(value, error, clusters) == pytest.approx(expected.pvalue)
    assert t_interval(value, error, clusters) == pytest.approx(
        tuple(expected.confidence_interval())
    )


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])
