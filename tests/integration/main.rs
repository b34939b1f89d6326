//! Every integration test is in this one binary, since each binary is slow to link.

mod command_line;
mod docs;
mod driver;
mod edits;
mod exports;
mod figures;
mod library;
mod losing_work;
mod modoki;
mod motion;
mod pictures;
mod reference_files;
mod repairs;
mod robustness;
mod shapes;
mod shorthand;
mod support;
mod window;
mod window_compare;
