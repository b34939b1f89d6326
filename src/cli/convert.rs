//! `convert`: between a preset and a Modoki effect.

use super::args::ConvertArgs;
use super::{Failure, Outcome, wrong_call};
use crate::modoki::{self, Options};
use crate::preset::file;

pub fn run(args: &ConvertArgs) -> Outcome {
    let (from, to) = (&args.subject.file, &args.output);
    let imports = modoki::is_effect(from);
    if !file::has_extension(to, if imports { "toml" } else { "json" }) || file::is_same(from, to) {
        return wrong_call(format!("a .toml preset converts to a .{0}, and a .{0} to a .toml", modoki::EXTENSION));
    }
    if to.symlink_metadata().is_ok() && !args.force {
        return wrong_call(format!("{} exists; add --force to replace it", to.display()));
    }
    let options = Options { space: args.space, scale: args.scale };
    let conversion = if imports {
        modoki::import(&file::read_bytes(from, file::MAX_BYTES)?, options)
            .map_err(|error| Failure::Input(format!("{}: {error}", from.display())))?
    } else {
        modoki::export(&args.subject.scene()?, args.subject.when.frame(), options, modoki::id_of(to))
    };
    file::write(to, conversion.text.as_bytes())?;
    conversion.losses.iter().for_each(|loss| eprintln!("{loss}"));
    Ok(())
}
