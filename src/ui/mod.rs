//! The window. Panels look at the workspace and ask for changes; one place makes them.

mod act;
mod color_picker;
mod commands;
mod context;
mod dialogs;
mod drive;
mod findings;
mod gesture;
mod highlight;
mod history;
mod input_order;
mod library;
mod live;
mod number_field;
mod pace;
mod panels;
mod params;
mod plots;
mod review;
mod scene_view;
mod show;
mod sound;
mod status_bar;
mod studio;
mod text_view;
mod theme;
mod timeline;
mod top_bar;
mod transport_bar;
mod viewport;
mod vocabulary;
mod widgets;
mod window;

pub use commands::Command;
pub use studio::Studio;
pub use window::run;
