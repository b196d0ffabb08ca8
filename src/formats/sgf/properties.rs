//! The names of the known properties.

/// Those of versions 1 to 4 of the format.
const STANDARD: &str = "AB AE AN AP AR AW B BL BM BR BS BT C CA CH CP CR DD DM DO DT EL EV EX FF \
    FG GB GC GM GN GW HA HO ID IT KM KO L LB LN LT M MA MN N OB OM ON OP OT OV OW PB PC PL PM PW \
    RE RG RO RU SC SE SI SL SO SQ ST SZ TB TC TE TM TR TW UC US V VW W WL WR WS WT";
/// Those of Renju programs: the fifth moves on offer, whether the players swapped, and their countries.
const OTHERS: &str = "5A SW BC WC";

pub(super) fn is_known(name: &str) -> bool {
    let mut known = STANDARD.split(' ').chain(OTHERS.split(' '));
    known.any(|known| known == name)
}

/// The rule, where `RU` holds a name that does not tell it.
pub(super) const RULE: &str = "FSRULE";
/// `O` if Black's stones are drawn as noughts.
pub(super) const FIRST_MARK: &str = "FSMARK";
pub(super) const DRAFT: &str = "FSDRAFT";
pub(super) const REVIEW_NODES: &str = "FSNODES";
