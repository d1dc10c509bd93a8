import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from dialectmt.corpus.sites import Site
from dialectmt.dialectometry.distances import Distances
from dialectmt.dialectometry.geography import Places, agreement, local_incoherence, mantel, same_region_share
from dialectmt.dialectometry.periphery import Trend, default_centre, study_periphery


def apart(points):
    return squareform(pdist(np.reshape(points, (len(points), -1)).astype(float)))


def places(*coordinates):
    names = list(map(str, range(len(coordinates))))
    return Places.of(names, {name: Site(*at, None) for name, at in zip(names, coordinates, strict=True)})


def test_kilometres_follow_the_great_circle():
    kilometres = places((0, 179), (0, -179), (90, 0)).kilometres
    assert kilometres[0, 1:] == pytest.approx([2 * 111.195, 90 * 111.195], rel=1e-4)


def test_local_incoherence_follows_its_definition():
    rng = np.random.default_rng(0)
    ground, speech = apart(rng.random((15, 2))), apart(rng.random((15, 2)))
    ratios = []
    for site in range(15):
        found, ideal = (
            sum(ground[site, other] * 2 ** (-j / 2) for j, other in enumerate(np.argsort(by[site])[1:9], 1))
            for by in (speech, ground)
        )
        ratios.append((found - ideal) / ideal)
    assert local_incoherence(speech, ground) == pytest.approx(np.mean(ratios))
    assert local_incoherence(np.sqrt(ground), ground) == pytest.approx(0)


def test_tied_sites_share_their_mean_distance():
    first, second = 2**-0.5, 0.5
    ratios = [(a + b) / 2 * (first + second) / (a * first + b * second) - 1 for a, b in [(1, 3), (1, 2), (2, 3)]]
    assert local_incoherence(1 - np.eye(3), apart([0, 1, 3])) == pytest.approx(np.mean(ratios))


def test_mantel_is_pearson_and_its_test_is_calibrated():
    rng = np.random.default_rng(1)
    points = rng.random((12, 2))
    ground, speech = apart(points), apart(points + rng.normal(0, 0.05, points.shape))
    r, p = mantel(speech, ground, rng)
    assert r == pytest.approx(np.corrcoef(squareform(speech), squareform(ground))[0, 1])
    assert p == 0.001
    by_chance = [mantel(apart(rng.random((12, 2))), ground, rng)[1] for _ in range(30)]
    assert 0.35 < np.mean(by_chance) < 0.65


def test_same_region_passes_over_sites_without_one_and_splits_ties():
    assert same_region_share(apart([0, 2, 10, 12, 0.1]), ["a", "a", "b", "b", ""]) == 1
    assert same_region_share(apart([0, 1, 2]), ["a", "a", "b"]) == pytest.approx(1.5 / 3)
    assert same_region_share(apart([0, 1, 2]), ["a", "b", "c"]) is None


def test_figures_that_cannot_be_had_are_none():
    distances = Distances(list("abc"), apart([0, 1, 3]), "")
    for sites in ({}, dict.fromkeys("abc", Site(35, 135, None))):
        found = agreement(distances, sites)
        assert (found.mantel_r, found.local_incoherence, found.same_region) == (None, None, None)


def test_the_centre_is_kyoto_or_else_the_middle():
    assert default_centre(places((40.8, 140.7), (35.7, 139.7), (38.3, 140.9), (35.0, 135.8))) == 3
    assert default_centre(places((60, 10), (62, 10), (65, 10))) == 1


def test_the_trend_takes_the_shape_of_the_data():
    kilometres = np.linspace(1, 900, 50)
    assert Trend.fit(kilometres, np.log1p(kilometres)).logarithmic
    assert Trend.fit(kilometres, 3 * kilometres + 1)(np.array([10])) == pytest.approx(31)


def test_opposite_edges_that_keep_the_same_forms_are_found():
    line = np.arange(-8, 9) * 100.0
    found = study_periphery(apart(np.abs(line)) / 1000 + apart(line) / 1e5, apart(line), centre=8)
    assert np.diff([ring.distance_to_centre for ring in found.rings]).min() > 0
    assert found.rings[-1].opposite_distance < found.rings[-1].opposite_predicted / 2
    assert all(pair.across_centre and pair.first + pair.second == 16 for pair in found.far_pairs[:5])
