//! Constants of the search that the `tune` feature turns into settings of the whole process.
//! Without it they are plain constants.

#[cfg(not(feature = "tune"))]
pub(super) use fixed::{Tunable, tunable};
#[cfg(feature = "tune")]
pub(super) use settable::tunable;
#[cfg(feature = "tune")]
pub(crate) use {super::margins::ALL, settable::Tunable};

#[cfg(not(feature = "tune"))]
mod fixed {
    pub(in crate::engine::search) struct Tunable(pub i32);

    impl Tunable {
        pub const fn get(&self) -> i32 {
            self.0
        }
    }

    macro_rules! tunable {
        ($($(#[$comment:meta])* $name:ident = $value:literal, $range:expr, $step:literal;)*) => {
            use super::tunable::Tunable;
            $($(#[$comment])* pub(super) const $name: Tunable = Tunable($value);)*
        };
    }
    pub(in crate::engine::search) use tunable;
}

#[cfg(feature = "tune")]
mod settable {
    use std::fmt;
    use std::ops::RangeInclusive;
    use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

    pub(crate) struct Tunable {
        pub name: &'static str,
        pub value: AtomicI32,
        pub range: RangeInclusive<i32>,
        pub step: i32,
    }

    impl Tunable {
        pub fn get(&self) -> i32 {
            self.value.load(Relaxed)
        }

        pub fn set(&self, value: i32) {
            self.value.store(value, Relaxed);
        }
    }

    /// A line of the file that `fivestone tune` reads.
    impl fmt::Display for Tunable {
        fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            let (name, lowest, highest) = (
                self.name.to_lowercase(),
                self.range.start(),
                self.range.end(),
            );
            writeln!(
                formatter,
                "{name}, {}, {lowest}, {highest}, {}",
                self.get(),
                self.step
            )
        }
    }

    macro_rules! tunable {
        ($($(#[$comment:meta])* $name:ident = $value:literal, $range:expr, $step:literal;)*) => {
            use super::tunable::Tunable;
            $($(#[$comment])* pub(super) static $name: Tunable = Tunable {
                name: stringify!($name),
                value: std::sync::atomic::AtomicI32::new($value),
                range: $range,
                step: $step,
            };)*
            pub(crate) static ALL: &[&Tunable] = &[$(&$name),*];
        };
    }
    pub(in crate::engine::search) use tunable;
}
