//! The tools.

fn main() {}
