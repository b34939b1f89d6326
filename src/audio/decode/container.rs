//! Two things about a file that the demuxers leave to us.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use positioned_io::{ReadAt, SizeCursor, Slice};
use re_mp4::{BoxHeader, BoxType, MoovBox, ReadBox};
use symphonia::core::io::MediaSource;

use crate::files;

/// A file without the ID3v1 tag at its end, which would spoil the last block of a FLAC.
pub(super) struct Untagged(SizeCursor<Slice<File>>, u64);

impl Untagged {
    pub fn new(file: File) -> Self {
        const TAG_BYTES: u64 = 128;
        let (length, mut name) = (file.metadata().map_or(0, |metadata| metadata.len()), [0; 3]);
        let is_tag = |start: &u64| file.read_exact_at(*start, &mut name).is_ok() && name == *b"TAG";
        let length = length.checked_sub(TAG_BYTES).filter(is_tag).unwrap_or(length);
        Self(SizeCursor::new(Slice::new(file, 0, Some(length))), length)
    }
}

impl Read for Untagged {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl Seek for Untagged {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl MediaSource for Untagged {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.1)
    }
}

/// The seconds of an MP4's track that are meant to be played. The rest is the encoder's delay, or was trimmed off.
pub(super) fn edited_secs(path: &Path, track_id: u32) -> Option<Range<f64>> {
    // Only the index is read, since the sound after it may be cut off.
    let mut file = BufReader::new(files::open(path).ok()?);
    let movie = loop {
        let BoxHeader { name, size } = BoxHeader::read(&mut file).ok().filter(|header| header.size >= 8)?;
        if name == BoxType::MoovBox {
            break MoovBox::read_box(&mut file, size).ok()?;
        }
        file.seek_relative(i64::try_from(size - 8).ok()?).ok()?;
    };
    let track = movie.traks.iter().find(|track| track.tkhd.track_id == track_id)?;
    let [edit] = &track.edts.as_ref()?.elst.as_ref()?.entries[..] else { return None };
    let start = edit.media_time as f64 / f64::from(track.mdia.mdhd.timescale);
    let secs = edit.segment_duration as f64 / f64::from(movie.mvhd.timescale);
    // A gap has a start of −1, and a file that was written as a stream has no length.
    (edit.media_time < u32::MAX.into() && start.is_finite())
        .then_some(start..start + if secs > 0.0 { secs } else { f64::INFINITY })
}
