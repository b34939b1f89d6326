//! The parts of the docs that come from the code. `docs/remake` writes them, and these tests keep them true.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use egui::Key;
use emitter_studio::export::write_png;
use emitter_studio::expr::{Function, Variable, number};
use emitter_studio::lint::Code;
use emitter_studio::preset::Group;
use emitter_studio::ui::Command;
use emitter_studio::workspace::{Action, Origin};
use strum::IntoEnumIterator;

use crate::driver::Window;
use crate::support::{Folder, sound, text_of};

const MARKER: &str = "<!-- docs/remake writes everything below this line. -->\n";

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

fn assert_page_ends_with(name: &str, generated: &str) {
    let page = text_of(docs().join(name));
    let expected = format!("{}{MARKER}{generated}", page.split(MARKER).next().unwrap());
    if std::env::var_os("REMAKE_DOCS").is_some() {
        return std::fs::write(docs().join(name), expected).unwrap();
    }
    assert!(page == expected, "docs/{name} is out of date; run docs/remake");
}

#[test]
fn the_findings_page_is_true() {
    let rows = Code::all().map(|code| {
        format!("| `{}` | {} | **{}.** {} |\n", code.name(), code.severity().name(), code.title(), code.explanation())
    });
    assert_page_ends_with(
        "findings.md",
        &format!("\n| Code | Severity | Meaning |\n|---|---|---|\n{}", rows.collect::<String>()),
    );
}

#[test]
fn the_param_reference_is_true() {
    let mut page = String::new();
    for group in Group::iter() {
        writeln!(
            page,
            "\n## {}\n\n| Key | In the window | Default | Clamp | Meaning |\n|---|---|---|---|---|",
            group.label()
        )
        .unwrap();
        for spec in group.params().map(|param| param.spec()) {
            let clamp = match [*spec.limits.start(), *spec.limits.end()]
                .map(|end| end.is_finite().then(|| number::show(end, 3)))
            {
                [Some(min), Some(max)] => format!("{min} to {max}"),
                [Some(min), None] => format!("at least {min}"),
                _ => String::new(),
            };
            let unit = if spec.unit.is_angular() {
                spec.unit.symbol().replace('°', " rad")
            } else {
                spec.unit.symbol().to_owned()
            };
            writeln!(
                page,
                "| `{}` | {} | {}{unit} | {clamp} | {} |",
                spec.key,
                spec.label,
                number::show(spec.default, 3),
                spec.help
            )
            .unwrap();
        }
    }
    page += "\n## Variables\n\n| Name | Value |\n|---|---|\n";
    page.extend(
        Variable::iter().filter_map(|variable| Some(format!("| `{}` | {} |\n", variable.name(), variable.help()?))),
    );
    page += "\n## Functions\n\n| Call | Value |\n|---|---|\n";
    page.extend(Function::iter().map(|function| format!("| `{} |\n", function.help().replacen(": ", "` | ", 1))));
    assert_page_ends_with("params.md", &page);
}

/// Follows the walk-through, and the page on shapes.
#[test]
#[ignore = "docs/remake runs it"]
fn remake_the_pictures() {
    let mut window = Window::for_the_docs();
    let open = |window: &mut Window, name: &str| {
        window.workspace().perform(Action::Open(Origin::Builtin(format!("emitter_{name}.toml"))));
        window.workspace().playback.transport.pause_at(283);
    };
    let picture = |window: &mut Window, name: &str| {
        window.review();
        window.wait_for_library();
        let image = window.picture_at_rest();
        write_png(image, std::fs::File::create(docs().join(format!("images/{name}.png"))).unwrap()).unwrap();
    };
    open(&mut window, "ridge");
    picture(&mut window, "shapes");
    open(&mut window, "popping_sky");
    picture(&mut window, "pop");
    window.click("Compare A/B");
    window.press(Command::StudySource);
    picture(&mut window, "compare");
    window.click("Keep B");
    window.press(Command::FitFrame);
    window.press(Command::SweepFade);
    picture(&mut window, "sweep");
    window.key(Key::Escape);
    open(&mut window, "new_year");
    window.press(Command::OtherEmitter);
    picture(&mut window, "layer");
    open(&mut window, "fireworks");
    window.workspace().perform(Action::OpenAny(sound("song")));
    window.settle();
    [Action::ComeOnAt(233), Action::SetLoop([698, 929])]
        .into_iter()
        .for_each(|action| window.workspace().perform(action));
    window.workspace().playback.transport.pause_at(790);
    window.click("Lanes");
    window.click("Rate lane");
    window.key(Key::Escape);
    picture(&mut window, "song");

    window = Window::for_the_docs();
    window.workspace().perform(Action::OpenAny(sound("song")));
    window.settle();
    window.press(Command::New);
    window.workspace().playback.transport.pause_at(826);
    picture(&mut window, "starters");
    window.click("Start with Burst");
    picture(&mut window, "burst");
    window.press(Command::Variations);
    window.click("Lock Colour");
    picture(&mut window, "variations");
    window.key(Key::Escape);
    window.press(Command::ToggleReview);
    picture(&mut window, "review");
}

#[test]
#[ignore = "docs/remake runs it"]
fn remake_the_pictures_that_move() {
    let (mut window, folder) = (Window::for_the_docs(), Folder::new());
    window.workspace().perform(Action::OpenAny(sound("song")));
    window.workspace().perform(Action::Open(Origin::Builtin("emitter_fountain.toml".to_owned())));
    window.review();
    window.wait_for_library();
    for index in 0..40 {
        window.workspace().playback.transport.pause_at(698 + 3 * index);
        let file = std::fs::File::create(folder.path(&format!("{index}.png"))).unwrap();
        write_png(window.picture_at_rest(), file).unwrap();
    }
    let palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4";
    folder.ffmpeg(&format!("-framerate 20 -i %d.png -vf {palette} studio.gif"));
    std::fs::copy(folder.path("studio.gif"), docs().join("images/studio.gif")).unwrap();
}
