//! The referee layer.
