//! What `RU` may say.

use crate::rules::Rule;

/// How other programs' names begin. Renju often goes by its opening rule.
const STARTS: [(&str, Rule); 11] = [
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

pub(in crate::formats) fn parse_rule(name: &str) -> Option<Rule> {
    let lower = name.to_ascii_lowercase();
    // KataGomo runs all its settings together.
    let rest = lower.rsplit("basicrule").next()?;
    let known = STARTS.iter().find(|(start, _)| rest.starts_with(start));
    name.parse().ok().or(known.map(|&(_, rule)| rule))
}
