//! `convert`: between a preset and a Modoki effect.

use super::args::ConvertArgs;
use super::{Failure, Outcome, say, wrong_call};
use crate::files;
use crate::modoki::{self, Options};
use crate::preset::file;

pub fn run(args: &ConvertArgs) -> Outcome {
    let (from, to) = (&args.subject.frame.file, &args.output);
    let imports = modoki::is_effect(from);
    if imports && args.subject.layer {
        return wrong_call("an effect has one emitter, so --layer is only for converting a preset");
    }
    // Neither program reads any other ending, or any other case.
    let ending = if imports { file::EXTENSION } else { modoki::EXTENSION };
    if !files::name_of(to).ends_with(&format!(".{ending}")) {
        return wrong_call(format!(
            "a .toml preset converts to a .{0}, and a .{0} to a .toml, so {1} would not be read",
            modoki::EXTENSION,
            to.display()
        ));
    }
    files::check_destination(to, [from.as_path()])?;
    if to.symlink_metadata().is_ok() && !args.force {
        return wrong_call(format!("{} exists; add --force to replace it", to.display()));
    }
    let options = Options { space: args.space, scale: args.scale };
    let conversion = if imports {
        modoki::import(&files::read(from, file::MAX_BYTES)?, options)
            .map_err(|error| Failure::Input(format!("{}: {error}", from.display())))?
    } else {
        let (scene, emitter) = args.subject.scene()?;
        modoki::export(&scene, emitter, args.subject.frame.when.frame(), options, modoki::id_of(to))
    };
    files::write(to, conversion.text.as_bytes())?;
    conversion.losses.iter().for_each(say);
    Ok(())
}
