//! Recording what the computer plays, or an input, into a song that grows.

use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use super::song::SongBuilder;
use super::{Input, Song, SoundSystem};
use crate::expr::number;
use crate::jobs::Progress;

/// With nothing from the device for this long, it is asked whether it is still there.
const PATIENCE: Duration = Duration::from_millis(100);

/// Runs until it is cancelled, and `show` is given the song as it grows. What was heard before a failure is kept.
pub fn listen(
    system: &SoundSystem,
    input: &Input,
    spool_folder: &Path,
    progress: &Progress,
    show: impl Fn(&Song),
) -> Result<Song, String> {
    let mut song = SongBuilder::new(None, Some(spool_folder)).map_err(|error| error.to_string())?;
    let (sender, blocks) = mpsc::channel();
    let capture = system.record(input, move |samples| drop(sender.send(samples))).map_err(|error| error.to_string())?;
    let mut record = || {
        while progress.check().is_ok() {
            let Ok(block) = blocks.recv_timeout(PATIENCE) else {
                capture.check().map_err(|error| error.to_string())?;
                continue;
            };
            let frames = song.so_far().frames();
            if !song.push(&block).map_err(|error| error.to_string())? {
                return Err("A recording can last an hour".to_owned());
            }
            if song.so_far().frames() > frames {
                show(song.so_far());
            }
        }
        Ok(())
    };
    let why_stopped = record().err();
    let length = number::show_time(f64::from(song.so_far().frames()) / 60.0, 0);
    match why_stopped {
        Some(cause) if song.so_far().frames() == 0 => Err(cause),
        _ => {
            Ok(song.finish(Vec::from_iter(why_stopped.map(|cause| format!("Listening stopped at {length}. {cause}.")))))
        }
    }
}
