//! `set`: edits in place.

use super::args::SetArgs;
use super::{Outcome, input};
use crate::preset::{Edit, file};

pub fn run(args: &SetArgs) -> Outcome {
    let edits: Vec<Edit> =
        args.assignments.iter().map(|assignment| input::edit(assignment, args.base)).collect::<Outcome<_>>()?;
    let before = input::read(&args.file)?;
    let after = before.edited(&edits)?;
    if after.text != before.text {
        file::write(&args.file, after.text.as_bytes())?;
    }
    if before.needs_repair() {
        eprintln!("note: Ritmolux would have refused {}, so it was repaired first.", args.file.display());
    }
    let (Some(before), Some(after)) = (&before.preset, &after.preset) else { return Ok(()) };
    for param in edits.iter().filter_map(Edit::param).filter(|param| before.moves(*param) && !after.moves(*param)) {
        eprintln!(
            "note: `{}` was \"{}\" and no longer moves; --base would move only its base.",
            param.key(),
            before.show(param)
        );
    }
    Ok(())
}
