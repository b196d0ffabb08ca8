use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::elo::score_of_elo;
use super::*;

fn assert_near(actual: f64, expected: f64, slack: f64) {
    assert!(
        (actual - expected).abs() <= slack,
        "{actual} is not {expected}"
    );
}

/// Adds a pair between players `elo` apart. Its opening favours one colour, so the two games are
/// correlated, and a tenth of the games are drawn.
fn play_pair(pairs: &mut Pentanomial, elo: f64, random: &mut Xoshiro256PlusPlus) {
    let bias = random.random_range(0.0..0.2);
    let half_points =
        [bias, -bias].map(
            |bias| match random.random::<f64>() - score_of_elo(elo) - bias {
                ..-0.05 => 2,
                ..0.05 => 1,
                _ => 0,
            },
        );
    pairs.0[half_points[0] + half_points[1]] += 1;
}

fn play_pairs(count: u32, elo: f64, random: &mut Xoshiro256PlusPlus) -> Pentanomial {
    let mut pairs = Pentanomial::default();
    (0..count).for_each(|_| play_pair(&mut pairs, elo, random));
    pairs
}

/// How often `trial` comes true in a thousand tries.
fn frequency(mut trial: impl FnMut(&mut Xoshiro256PlusPlus) -> bool) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (0..1000).filter(|_| trial(&mut random)).count() as f64 / 1000.0
}

/// The expected figures are those that the chess match runner fastchess publishes in its tests.
#[test]
fn the_arithmetic_gives_published_values() {
    let pairs = Pentanomial([332, 433, 498, 333, 334]);
    let elo = pairs.elo().unwrap();
    assert_near(elo.value, -8.64, 0.005);
    assert_near((elo.high - elo.low) / 2.0, 10.33, 0.005);
    assert_near(pairs.superiority().unwrap(), 0.0505, 0.00005);

    for (test, pairs, ratio) in [
        ("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07),
        ("0,2", [871, 26175, 55983, 26678, 821], -4.98),
    ] {
        let test: Sprt = test.parse().unwrap();
        assert_near(test.log_likelihood_ratio(Pentanomial(pairs)), ratio, 0.005);
        assert_near(test.bounds()[1], 2.944, 0.001);
    }
}

#[test]
fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
    let coverage = frequency(|random| {
        let elo = play_pairs(100, 60.0, random).elo().unwrap();
        (elo.low..elo.high).contains(&60.0)
    });
    assert_near(coverage, 0.95, 0.02);
}

#[test]
fn the_test_errs_as_often_as_it_promises() {
    let test: Sprt = "0,40".parse().unwrap();
    for (elo, wrong) in [(0.0, Verdict::Passed), (40.0, Verdict::Failed)] {
        let errors = frequency(|random| {
            let mut pairs = Pentanomial::default();
            while test.verdict(pairs) == Verdict::Undecided {
                play_pair(&mut pairs, elo, random);
            }
            test.verdict(pairs) == wrong
        });
        assert_near(errors, 0.05, 0.02);
    }
}

#[test]
fn a_clean_sweep_still_leaves_doubt() {
    let pairs = Pentanomial([0, 0, 0, 0, 3]);
    assert_near(pairs.score().unwrap().low, 0.368, 0.001);
    assert_near(pairs.superiority().unwrap(), 15.0 / 16.0, 1e-9);
    assert_eq!(
        "0,20".parse::<Sprt>().unwrap().verdict(pairs),
        Verdict::Undecided
    );
    let winner = ratings(2, &[([0, 1], pairs)]).unwrap()[0];
    assert!(winner.value > 100.0 && winner.high.is_finite());
}

#[test]
fn ratings_recover_the_strengths_of_a_ladder() {
    let truth = [-120.0, -30.0, 20.0, 130.0];
    for player in 0..truth.len() {
        let coverage = frequency(|random| {
            let duels = [[0, 1], [1, 2], [2, 3], [0, 2]].map(|[one, other]| {
                (
                    [one, other],
                    play_pairs(100, truth[one] - truth[other], random),
                )
            });
            let rating = ratings(truth.len(), &duels).unwrap()[player];
            (rating.low..rating.high).contains(&truth[player])
        });
        assert_near(coverage, 0.95, 0.02);
    }
}

#[test]
fn players_that_no_games_connect_have_no_ratings() {
    let pairs = Pentanomial([1, 2, 3, 4, 5]);
    assert!(ratings(4, &[([0, 1], pairs), ([2, 3], pairs)]).is_none());
}
