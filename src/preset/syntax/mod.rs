//! TOML as text: where things are written, and how to change one without disturbing the rest.

mod layout;
mod lines;
mod plain;
mod rewrite;
mod strings;

pub use layout::{Entry, Form, Layout};
pub use lines::{Lines, line_around, line_ending};
pub use plain::PlainText;
pub use rewrite::{Comments, TomlText};
pub use strings::{quote, verbatim_span};
