//! Emitter Studio: an editor for the emitter presets of the Ritmolux music visualizer.
//!
//! Each module uses only those listed before it; `docs/architecture.md` has the map.

pub mod files;
pub mod jobs;
pub mod logging;

pub mod expr;

pub mod shape;

pub mod preset;

pub mod audio;

pub mod sim;

pub mod analysis;

pub mod lint;

pub mod render;

pub mod export;
pub mod modoki;
pub mod review;

pub mod workspace;

pub mod cli;
pub mod ui;
