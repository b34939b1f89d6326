//! A small input for each kind of wrong answer or damage that the studio must not give or do.

mod exports;
mod files;
mod findings;
mod window;
