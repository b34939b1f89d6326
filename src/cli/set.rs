//! `set`: edits in place.

use super::args::SetArgs;
use super::{Outcome, input, say};
use crate::files;
use crate::preset::{Edit, Join};

pub fn run(args: &SetArgs) -> Outcome {
    let edits: Vec<Edit> =
        args.assignments.iter().map(|assignment| input::edit(assignment, args.base)).collect::<Outcome<_>>()?;
    // If another writer gets in first, the edits are made again on what it wrote.
    let (before, after) = loop {
        let before = input::read(&args.file)?;
        let after = before.edited_exactly(&edits)?;
        if after.text == before.text
            || files::write_if_unchanged(&args.file, before.text.as_bytes(), after.text.as_bytes())?
        {
            break (before, after);
        }
    };
    if before.needs_repair() {
        say(format!("note: Ritmolux would have refused {}, so it was repaired first.", args.file.display()));
    }
    for warning in after.warnings_not_in(&before) {
        say(format!(
            "note: {} It is now unused and has been left in the file, so Ritmolux will warn of it.",
            warning.message
        ));
    }
    let (Some(before), Some(after)) = (&before.preset, &after.preset) else { return Ok(()) };
    if before.routing.blend != after.routing.blend && after.routing.join == Join::Under {
        say("note: `layer.blend` was removed, since Ritmolux warns of one in a layer that joins under.");
    }
    for param in edits.iter().filter_map(Edit::param).filter(|param| before.moves(*param) && !after.moves(*param)) {
        say(format!(
            "note: `{}` was \"{}\" and no longer moves; --base would move only its base.",
            param.key(),
            before.show(param)
        ));
    }
    Ok(())
}
