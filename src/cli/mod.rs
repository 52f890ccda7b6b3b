//! The subcommands of `quintile`.
