//! The stats layer.
