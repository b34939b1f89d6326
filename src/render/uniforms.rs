//! What the passes are told. Each is laid out as the struct of the same name in its shader.
//!
//! GL wants every block to be a whole number of 16 bytes, hence the padding.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};

use super::backdrop::Backdrop;
use super::join::Join;

/// For a pass that scales one of its inputs.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Weight {
    pub factor: f32,
    pub padding: [f32; 3],
}

impl Weight {
    pub fn of(factor: f32) -> Self {
        Self { factor, ..Self::default() }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Selection {
    pub exposure: f32,
    pub threshold: f32,
    pub gain: f32,
    pub padding: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Blur {
    /// From one tap to the next, in pixels of the target.
    pub step: Vec2,
    pub padding: Vec2,
}

impl Blur {
    pub const ACROSS: Self = Self { step: Vec2::X, padding: Vec2::ZERO };
    pub const DOWN: Self = Self { step: Vec2::Y, padding: Vec2::ZERO };
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub(super) struct Footprint {
    /// Of one pixel of the target, as a share of it.
    pub size: Vec2,
    /// Along each side.
    pub taps: f32,
    pub padding: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Look {
    pub paper: Vec4,
    pub ink: Vec4,
    pub exposure: f32,
    pub occlude: f32,
    pub ink_amount: f32,
    pub ink_gamma: f32,
    pub join: Join,
    pub backdrop: Backdrop,
}
