//! Exact values and opening books.

mod babylon_rules;
