//! What the passes are told. Each has the numbers of its shader's struct of the same name, in that order.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::backdrop::Backdrop;
use super::join::Join;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Selection {
    pub exposure: f32,
    pub threshold: f32,
    pub gain: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Footprint {
    /// Of one pixel of the target, as a share of it.
    pub size: Vec2,
    /// Along each side.
    pub taps: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Look {
    pub paper: Vec3,
    pub ink_amount: f32,
    pub ink: Vec3,
    pub ink_gamma: f32,
    pub join: Join,
    pub backdrop: Backdrop,
    pub exposure: f32,
    pub occlude: f32,
}
