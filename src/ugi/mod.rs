//! The ugi layer.
