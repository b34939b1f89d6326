//! Every integration test is in this one binary, since each binary is slow to link.

mod addresses;
mod background;
mod command_line;
mod controls;
mod docs;
mod driver;
mod drives;
mod edits;
mod exports;
mod faults;
mod figures;
mod library;
mod looks;
mod losing_work;
mod modoki;
mod motion;
mod pictures;
mod reference_files;
mod released;
mod repairs;
mod robustness;
mod shapes;
mod shorthand;
mod songs;
#[cfg(target_os = "linux")]
mod sound_server;
mod stages;
mod support;
mod verdicts;
mod window;
mod window_authoring;
mod window_compare;
mod window_fields;
mod window_pixels;
mod window_songs;
mod window_stages;
