//! `render`: a still or an animation, of one preset or a pair.

use std::path::Path;

use super::args::{Codec, Length, RenderArgs};
use super::{Outcome, input, progress, say, wrong_call};
use crate::export::{Export, Format, Subject, VideoEncoder, whole_bars};
use crate::jobs::Progress;
use crate::preset::Edit;
use crate::render::BackgroundRenderer;
use crate::sim::{Drive, DriveSpec, clock};
use crate::workspace::Places;
use crate::{files, review};

pub fn run(args: &RenderArgs) -> Outcome {
    let format = format(args)?;
    let overrides: Vec<Edit> =
        args.b.iter().map(|assignment| input::edit(assignment, false)).collect::<Outcome<_>>()?;
    let (path, conditions) = (&args.subject.file, &args.subject.conditions);
    let inputs = [Some(path.as_path()), args.compare.as_deref(), conditions.drive.as_ref().and_then(DriveSpec::path)];
    files::check_destination(&args.output, inputs.into_iter().flatten())?;
    let spool_folder = format.is_video().then(|| Places::of_user().spool);
    let (drive, a) = (conditions.drive_with_sound(spool_folder.as_deref())?, input::read_to_play(path)?);
    let (first_frame, seconds) = timing(args, &drive)?;
    let scene = |parsed| conditions.scene(parsed, drive.clone());
    // Files of one name in two folders need their folders to be told apart.
    let is_namesake = args.compare.as_ref().is_some_and(|other| other.file_name() == path.file_name());
    let name = |path: &Path| if is_namesake { path.display().to_string() } else { files::name_of(path) };
    let b = match &args.compare {
        Some(other) => Some((name(other), input::read_to_play(other)?)),
        None if overrides.is_empty() => None,
        None => Some((args.b.join(", "), a.edited(&overrides)?)),
    };
    let subject = match &b {
        Some((b_name, b)) => Subject::pair([name(path), b_name.clone()], [scene(&a), scene(b)]),
        None => Subject::One(scene(&a)),
    };
    if args.fps > format.max_fps() {
        say(format!("note: a GIF plays at most {0} frames a second, so this one has {0}.", format.max_fps()));
    }
    let export = Export {
        subject,
        path: args.output.clone(),
        format,
        first_frame,
        seconds,
        fps: args.fps,
        is_loop: args.is_loop,
        wants_alpha: args.alpha,
    };

    let renderer = BackgroundRenderer::default();
    if format.is_video() {
        VideoEncoder::find(format)?;
    }
    if format.moves() {
        warn_of_flashing(&export, &renderer)?;
    }
    let bar = progress::bar(export.frame_count() as usize, "frames")?;
    let work = move |progress: &Progress| export.run(&renderer, progress);
    let result = progress::watch("exporting", work, |progress| bar.set_position(progress.done() as u64));
    bar.finish_and_clear();
    Ok(result??)
}

fn format(args: &RenderArgs) -> Outcome<Format> {
    let format = match (Format::of(&args.output), args.codec) {
        (None, _) => {
            return wrong_call(format!("{} must end in .png, .gif, .apng, .mp4 or .mov", args.output.display()));
        }
        (Some(Format::ProRes), Some(Codec::Hap)) => Format::Hap,
        (Some(format @ Format::ProRes), _) | (Some(format), None) => format,
        _ => return wrong_call("`--codec` is for a .mov"),
    };
    if args.alpha && !format.holds_alpha() {
        wrong_call(format!(
            "{} cannot hold a soft transparency. With `--alpha`, write a .png, an .apng or a .mov",
            format.words()[0]
        ))
    } else if args.is_loop && !format.moves() {
        wrong_call(
            "`--loop` is for an animation, and a .png is a still. For numbered frames, name it as in sky_%04d.png",
        )
    } else {
        Ok(format)
    }
}

fn warn_of_flashing(export: &Export, renderer: &BackgroundRenderer) -> Outcome {
    let (frames, scenes) = (export.frames(), Vec::from_iter(export.subject.scenes().into_iter().cloned()));
    let (bar, renderer) = (progress::bar(frames.clone().count(), "frames checked for flashing")?, renderer.clone());
    let work = move |progress: &Progress| review::first_flash(&scenes, frames, &renderer, progress);
    let flash = progress::watch("looking for flashes", work, |progress| bar.set_position(progress.done() as u64));
    bar.finish_and_clear();
    if let Some(flash) = flash?? {
        say(format!("warning: {flash}"));
    }
    Ok(())
}

/// The first frame, and an animation's length in seconds.
fn timing(args: &RenderArgs, drive: &Drive) -> Outcome<(u32, f64)> {
    const USUAL_SECS: f64 = 4.0;
    let frame = args.subject.when.frame();
    match args.duration {
        Some(Length::Seconds(seconds)) => return Ok((frame, seconds.into())),
        None => return Ok((frame, if args.is_loop { whole_bars(USUAL_SECS, drive, frame) } else { USUAL_SECS })),
        Some(Length::All) => {}
    }
    let first_frame = args.subject.when.given().unwrap_or(1);
    match drive.frames_left() {
        Some(last) if last >= first_frame => Ok((first_frame, clock::seconds(last + 1 - first_frame))),
        Some(_) => wrong_call("`--duration all` runs to the end of the song, which is over before the first picture"),
        None => wrong_call("`--duration all` runs to the end of a song, so it needs `--drive SONG`"),
    }
}
