//! The picture.

impl crate::view::Draw for super::Position {}
