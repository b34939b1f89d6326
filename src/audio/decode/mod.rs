//! Sound files to stereo samples at the file's own rate.

mod codec;
mod container;
mod downmix;
mod he_aac;
mod refusal;

use std::collections::VecDeque;
use std::fs::File;
use std::ops::Range;
use std::path::Path;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::{
    FORMAT_ID_ADTS, FORMAT_ID_AIFF, FORMAT_ID_FLAC, FORMAT_ID_ISOMP4, FORMAT_ID_WAVE,
};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, TimeBase};

pub use refusal::Refusal;

use self::codec::Codec;
use super::Stereo;
use crate::files;

/// Those that a file dialog offers. A file's content decides how it is read.
pub const EXTENSIONS: [&str; 19] = [
    "mp3", "wav", "wave", "flac", "m4a", "m4b", "aac", "ogg", "oga", "opus", "aif", "aiff", "aifc", "mp4", "m4v",
    "mov", "caf", "mka", "webm",
];
/// Plainly meant as songs, so they get a refusal that says so.
const UNPLAYABLE_EXTENSIONS: [&str; 7] = ["m4p", "aax", "wma", "ac3", "ape", "wv", "mid"];
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// Containers round their lengths, and some count the encoder's padding.
const LENGTH_SLACK_SECS: f64 = 0.1;
/// Any more than this in a row, and the rest is taken to be no sound at all.
const MAX_DAMAGED_PACKETS: usize = 500;
/// Times that are kept in milliseconds leave small gaps where nothing is lost. A long one is surely a wrong time.
const LOST_SECS: Range<f64> = 0.01..60.0;
const MOST_PADDING_PACKETS: usize = 3;
const PACKETS_TO_TELL_HE_AAC: usize = 48;

pub fn has_sound_extension(path: &Path) -> bool {
    EXTENSIONS.iter().chain(&UNPLAYABLE_EXTENSIONS).any(|extension| files::has_extension(path, extension))
}

/// By its name, or else by its content.
pub fn is_sound(path: &Path) -> bool {
    // What the shell hands over can be read only once.
    let can_be_tried =
        !files::is_handed_over(path) && !["toml", "json", "csv"].iter().any(|text| files::has_extension(path, text));
    has_sound_extension(path) || can_be_tried && files::open(path).is_ok_and(|file| Decoder::open(file, path).is_ok())
}

pub(super) struct Decoder {
    format: Box<dyn FormatReader>,
    track_id: u32,
    /// Read, and not yet decoded.
    packets: VecDeque<Result<Option<Packet>, Error>>,
    /// Where the last packet that was decoded ends, in the track's ticks.
    ticks: Option<i64>,
    time_base: Option<TimeBase>,
    codec: Codec,
    rate: u32,
    stated_secs: Option<f64>,
    /// Some lengths are only guessed from the size of the file.
    is_length_sure: bool,
    samples: Vec<Stereo>,
    /// Whether `samples` have yet to be handed out.
    is_ahead: bool,
    decoded: u64,
    /// The part of that which is handed out.
    played_secs: Range<f64>,
    first_damage: Option<u64>,
    has_failed: bool,
}

impl Decoder {
    pub fn open(file: File, path: &Path) -> Result<Self, Refusal> {
        let open = |source: Box<dyn MediaSource>| {
            let stream = MediaSourceStream::new(source, Default::default());
            let format =
                symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
            Self::of_format(format.map_err(|error| Refusal::of_container(&error))?, path)
        };
        // Read as a stream, a file that is cut off is not searched for what should come after its sound.
        let as_stream = || open(Box::new(ReadOnlySource::new(files::open(path).ok()?))).ok();
        open(Box::new(container::Untagged::new(file)))
            .or_else(|refusal| as_stream().ok_or_else(|| refusal.or_plainer(path)))
    }

    fn of_format(format: Box<dyn FormatReader>, path: &Path) -> Result<Self, Refusal> {
        let track = format.default_track(TrackType::Audio).ok_or(Refusal::NoSound)?;
        let params = track.codec_params.as_ref().and_then(|params| params.audio()).ok_or(Refusal::NoSound)?;
        let is_bare_mp3 = params.codec == CODEC_ID_MP3 && track.delay.is_none();
        let is_aac = params.codec == CODEC_ID_AAC;
        let stated_secs = track.time_base.zip(track.duration).map(|(base, duration)| secs(base, duration.get()));
        // The Opus decoder removes its own delay.
        let has_edits = format.format_info().format == FORMAT_ID_ISOMP4 && params.codec != CODEC_ID_OPUS;
        let played_secs = has_edits.then(|| container::edited_secs(path, track.id)).flatten();
        let mut decoder = Self {
            played_secs: played_secs.unwrap_or(0.0..f64::INFINITY),
            track_id: track.id,
            packets: VecDeque::new(),
            ticks: None,
            time_base: track.time_base,
            codec: Codec::new(params, track.delay)?,
            rate: 0,
            stated_secs,
            is_length_sure: !is_bare_mp3 && format.format_info().format != FORMAT_ID_ADTS,
            samples: Vec::new(),
            is_ahead: true,
            decoded: 0,
            first_damage: None,
            has_failed: false,
            format,
        };
        while decoder.samples.is_empty() {
            if !decoder.read_packet() {
                return Err(if decoder.has_failed { Refusal::CutOffAtOnce } else { Refusal::NoSound });
            }
        }
        if is_aac && decoder.rate <= he_aac::HIGHEST_CORE_RATE {
            decoder.packets = (0..PACKETS_TO_TELL_HE_AAC).map(|_| decoder.demux()).collect();
            let packets = || decoder.packets.iter().flatten().flatten();
            if 3 * packets().filter(|packet| he_aac::seems_replicated(&packet.data)).count() > packets().count() {
                return Err(Refusal::HE_AAC);
            }
        }
        if RATES.contains(&decoder.rate) { Ok(decoder) } else { Err(Refusal::Rate(decoder.rate)) }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// What the file says of its own length, which may be far out.
    pub fn stated_secs(&self) -> Option<f64> {
        self.stated_secs
    }

    pub fn decoded_secs(&self) -> f64 {
        self.decoded as f64 / f64::from(self.rate)
    }

    pub fn first_damage_secs(&self) -> Option<f64> {
        self.first_damage.map(|sample| sample as f64 / f64::from(self.rate))
    }

    /// Once there are no more samples, whether there should have been.
    pub fn is_cut_off(&self) -> bool {
        let is_short = |stated| self.decoded_secs() + LENGTH_SLACK_SECS < stated;
        self.has_failed || self.is_length_sure && self.stated_secs.is_some_and(is_short)
    }

    pub fn next_samples(&mut self) -> Option<&[Stereo]> {
        (std::mem::take(&mut self.is_ahead) || self.read_packet()).then_some(&self.samples)
    }

    /// Written as a stream, these have neither a length nor a mark at their end.
    fn is_endless(&self) -> bool {
        self.stated_secs.is_none()
            && [FORMAT_ID_WAVE, FORMAT_ID_AIFF, FORMAT_ID_FLAC].contains(&self.format.format_info().format)
    }

    /// Whether more follows than an encoder's padding. MP3s that were joined keep the first one's length.
    fn goes_on(&mut self) -> bool {
        while self.packets.len() < MOST_PADDING_PACKETS {
            let packet = self.demux();
            self.packets.push_back(packet);
        }
        self.packets.iter().all(|packet| matches!(packet, Ok(Some(_))))
    }

    fn demux(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track_id => {}
                Err(Error::IoError(_)) if self.is_endless() => return Ok(None),
                other => return other,
            }
        }
    }

    /// Fills `samples`, or returns false at the end.
    fn read_packet(&mut self) -> bool {
        self.samples.clear();
        for damaged in 0..MAX_DAMAGED_PACKETS {
            let mut packet = match self.packets.pop_front().unwrap_or_else(|| self.demux()) {
                Ok(Some(packet)) => packet,
                Ok(None) if damaged <= MOST_PADDING_PACKETS => return false,
                Ok(None) | Err(_) => break,
            };
            if packet.trim_end.get() > 0 && self.goes_on() {
                (packet.dur, packet.trim_end) =
                    (Duration::new(packet.dur.get() + packet.trim_end.get()), Duration::ZERO);
            }
            match self.codec.decode(&packet, &mut self.samples) {
                Some(rate) if self.rate != 0 && rate != self.rate => break,
                Some(rate) => self.rate = rate,
                None => continue,
            }
            self.make_up_for_loss(&packet);
            let index =
                |secs: f64| ((secs * f64::from(self.rate)).round() as u64).saturating_sub(self.decoded) as usize;
            let (start, end) = (index(self.played_secs.start), index(self.played_secs.end));
            self.decoded += self.samples.len() as u64;
            self.samples.truncate(end);
            self.samples.drain(..start.min(self.samples.len()));
            return true;
        }
        self.has_failed = true;
        false
    }

    /// Silence in place of any damaged packets before this one keeps what follows in time.
    fn make_up_for_loss(&mut self, packet: &Packet) {
        let length = packet.dur.get().saturating_add(packet.trim_start.get()).saturating_add(packet.trim_end.get());
        let expected = self.ticks.replace(packet.pts.get().saturating_add_unsigned(length));
        let gap = expected
            .filter(|_| packet.dur.get() > 0)
            .and_then(|expected| u64::try_from(packet.pts.get().saturating_sub(expected)).ok());
        let lost_secs = self.time_base.zip(gap).map_or(0.0, |(base, gap)| secs(base, gap));
        if LOST_SECS.contains(&lost_secs) && RATES.contains(&self.rate) {
            self.first_damage.get_or_insert(self.decoded);
            self.samples
                .splice(..0, std::iter::repeat_n([0.0; 2], (lost_secs * f64::from(self.rate)).round() as usize));
        }
    }
}

fn secs(base: TimeBase, ticks: u64) -> f64 {
    ticks as f64 * f64::from(base.numer.get()) / f64::from(base.denom.get())
}
