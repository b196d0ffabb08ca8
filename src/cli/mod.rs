//! The subcommands of the `fivestone` binary.
