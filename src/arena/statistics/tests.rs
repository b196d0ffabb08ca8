use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::elo::{elo_of_score, score_of_elo};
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
/// Its interval is the normal one, which is a little narrower.
#[test]
fn the_arithmetic_gives_published_values() {
    let pairs = Pentanomial([332, 433, 498, 333, 334]);
    let elo = pairs.elo().unwrap();
    assert_near(pairs.normalised_elo().unwrap().value, -9.17, 0.005);
    assert_near(elo.value, -8.64, 0.005);
    assert_near((elo.high - elo.low) / 2.0, 10.33, 0.2);
    assert_near(pairs.superiority().unwrap(), 0.0505, 0.0005);

    for (test, pairs, ratio) in [
        ("0.5,2.5", [223, 9863, 21279, 10037, 246], -3.07),
        ("0,2", [871, 26175, 55983, 26678, 821], -4.98),
    ] {
        let test: Sprt = test.parse().unwrap();
        assert_near(test.log_likelihood_ratio(Pentanomial(pairs)), ratio, 0.005);
        assert_near(test.bounds()[1], 2.944, 0.001);
    }
}

/// Pairs with this mean `score`: of independent games, of games that end alike, of mostly drawn
/// games, and of sure points but for a rare collapse.
fn distributions(score: f64) -> [[f64; 5]; 4] {
    let (loss, lead) = (1.0 - score, 2.0 * score - 1.0);
    let sure = f64::from(u8::from(score < 0.7)) * 0.9;
    [
        [loss * loss, 0.0, 2.0 * score * loss, 0.0, score * score],
        [loss, 0.0, 0.0, 0.0, score],
        [
            0.0,
            0.0,
            (1.0 - lead).powi(2),
            2.0 * lead * (1.0 - lead),
            lead * lead,
        ],
        [
            loss - sure / 4.0 * 0.6,
            0.0,
            0.0,
            sure * 0.6,
            score - sure * 0.75 * 0.6,
        ],
    ]
}

#[test]
fn intervals_hold_the_truth_for_few_pairs_and_lopsided_matches() {
    const TRIALS: usize = 4000;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut known = fxhash::FxHashMap::default();
    for score in [0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 0.95] {
        let half_lead = elo_of_score(score) / 2.0;
        for (chances, count) in distributions(score)
            .into_iter()
            .flat_map(|chances| [2, 3, 5, 10, 20, 50, 200].map(|count| (chances, count)))
        {
            let endings = WeightedIndex::new(chances).unwrap();
            let mut hits = [0; 2];
            for _ in 0..TRIALS {
                let mut pairs = Pentanomial::default();
                (0..count).for_each(|_| pairs.0[random.sample(&endings)] += 1);
                let estimates = known.entry(pairs.0).or_insert_with(|| {
                    [
                        pairs.score().unwrap(),
                        ratings(2, &[([0, 1], pairs)], None).unwrap()[0],
                    ]
                });
                for (index, truth) in [score, half_lead].into_iter().enumerate() {
                    hits[index] += usize::from(
                        (estimates[index].low..=estimates[index].high).contains(&truth),
                    );
                }
            }
            let coverage = hits.map(|hits| hits as f64 / TRIALS as f64);
            assert!(
                coverage.iter().all(|&it| it >= 0.94),
                "{coverage:?} for {count} of {chances:?}"
            );
        }
    }
}

#[test]
fn a_better_result_never_claims_less() {
    let claims = |pairs| {
        let (pairs, score) = (Pentanomial(pairs), Pentanomial(pairs).score().unwrap());
        [score.low, score.high, pairs.superiority().unwrap()]
    };
    for code in 1..3_u32.pow(5) {
        let worse = [0, 1, 2, 3, 4].map(|digit| code / 3_u32.pow(digit) % 3);
        for ending in (0..4).filter(|&ending| worse[ending] > 0) {
            let mut better = worse;
            better[ending] -= 1;
            better[ending + 1] += 1;
            let mut both = claims(better).into_iter().zip(claims(worse));
            assert!(
                both.all(|(better, worse)| better >= worse - 1e-9),
                "{better:?} {worse:?}"
            );
        }
    }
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
    assert_near(pairs.score().unwrap().low, 0.292, 0.001);
    assert_near(pairs.superiority().unwrap(), 15.0 / 16.0, 1e-9);
    assert_eq!(
        "0,20".parse::<Sprt>().unwrap().verdict(pairs),
        Verdict::Undecided
    );
    let winner = ratings(2, &[([0, 1], pairs)], None).unwrap()[0];
    assert!(winner.value > 100.0 && winner.high.is_finite());
}

#[test]
fn ratings_recover_the_strengths_of_a_ladder() {
    let truth = [-120.0, -30.0, 20.0, 130.0];
    for player in 0..truth.len() {
        let coverage = frequency(|random| {
            let pairings = [[0, 1], [1, 2], [2, 3], [0, 2]].map(|[one, other]| {
                (
                    [one, other],
                    play_pairs(100, truth[one] - truth[other], random),
                )
            });
            let rating = ratings(truth.len(), &pairings, None).unwrap()[player];
            (rating.low..rating.high).contains(&truth[player])
        });
        assert_near(coverage, 0.95, 0.02);
    }
}

#[test]
fn players_that_no_games_connect_have_no_ratings() {
    let pairs = Pentanomial([1, 2, 3, 4, 5]);
    assert!(ratings(4, &[([0, 1], pairs), ([2, 3], pairs)], None).is_none());
}

#[test]
fn an_interval_widens_with_each_pairing_on_the_way_from_the_anchor() {
    let pairs = Pentanomial([10, 20, 40, 40, 30]);
    let chain = ratings(3, &[([0, 1], pairs), ([1, 2], pairs)], Some(2)).unwrap();
    let width = |player: usize| chain[player].high - chain[player].low;
    assert_eq!((chain[2].value, width(2)), (0.0, 0.0));
    assert!((chain[0].value - 2.0 * chain[1].value).abs() < 1e-6);
    assert!((width(0) - 2_f64.sqrt() * width(1)).abs() < 1e-6);
    let direct = pairs.elo().unwrap();
    assert!((chain[1].value - direct.value).abs() < 1.0);
    assert!((width(1) / (direct.high - direct.low) - 1.0).abs() < 0.1);
}
