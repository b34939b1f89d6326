//! Every integration test is in this one binary, since each binary is slow to link.

mod command_line;
mod edits;
mod exports;
mod figures;
mod modoki;
mod motion;
mod pictures;
mod reference_files;
mod repairs;
mod robustness;
mod shapes;
mod support;
