//! The picture.

impl<B: super::Geometry> crate::view::Draw for super::Position<B> {}
