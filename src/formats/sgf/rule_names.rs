//! What `RU` may say.

use crate::rules::Rule;

/// The prefixes of the words that other programs use. Renju is often named by its opening rule.
const PREFIXES: [(&str, Rule); 11] = [
    ("free", Rule::Freestyle),
    ("standard", Rule::Standard),
    ("renju", Rule::Renju),
    ("rif", Rule::Renju),
    ("soosyrv", Rule::Renju),
    ("soosorv", Rule::Renju),
    ("yamaguchi", Rule::Renju),
    ("taraguchi", Rule::Renju),
    ("tarannikov", Rule::Renju),
    ("sakata", Rule::Renju),
    ("jonsson", Rule::Renju),
];
/// Beside one of these, a word above does not settle the rule: `Standard Caro`, `non-Renju`.
const AMBIGUOUS_WORDS: [&str; 5] = ["caro", "no", "non", "not", "without"];

/// `None` if the name is unknown, or could mean two rules.
pub(in crate::formats) fn parse_rule(name: &str) -> Option<Rule> {
    // Programs disagree about the other numbers: 2 is Renju in some, and a continuous game in others.
    let is_exact =
        |rule: &Rule| name.eq_ignore_ascii_case(rule.name()) || name.parse() == Ok(rule.code());
    if let Some(rule) = Rule::all().find(is_exact) {
        return Some(rule);
    }
    let lower = name.to_ascii_lowercase().replace("standard", "standard ");
    // KataGomo runs all its settings together.
    let rest = lower.rsplit("basicrule").next()?;
    let words = || rest.split(|character: char| !character.is_alphabetic());
    let is_named = |rule| {
        let mut prefixes = PREFIXES.iter().filter(|&&(_, it)| it == rule);
        prefixes.any(|(prefix, _)| words().any(|word| word.starts_with(prefix)))
    };
    match [Rule::Freestyle, Rule::Standard, Rule::Renju].map(is_named) {
        _ if words().any(|word| AMBIGUOUS_WORDS.contains(&word)) => None,
        [true, false, false] => Some(Rule::Freestyle),
        [false, true, false] => Some(Rule::Standard),
        // "Standard Renju" is the usual Renju.
        [false, _, true] => Some(Rule::Renju),
        _ => None,
    }
}
