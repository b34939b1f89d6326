//! Why a file cannot be played.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_AC3, CODEC_ID_DCA, CODEC_ID_EAC3};
use symphonia::core::errors::Error;

use crate::files;

const ADVICE: &str = "Convert it to WAV, AIFF, FLAC, MP3, Ogg Vorbis, Opus, or M4A with stereo AAC-LC or ALAC";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("it is empty")]
    Empty,
    #[error("it holds no sound")]
    NoSound,
    #[error("it is copy-protected. Use a copy that is not, or play it in its own app and use Listen")]
    Protected,
    #[error("it is cut off or damaged before its first sound")]
    CutOffAtOnce,
    #[error("it is cut off or damaged ({0})")]
    Damaged(&'static str),
    #[error("it is not in a sound format that the studio reads. {ADVICE}")]
    UnknownFormat,
    #[error("{0} is not supported. {ADVICE}")]
    Unsupported(&'static str),
    #[error("its sample rate of {0} Hz is outside 1,000 to 768,000")]
    Rate(u32),
}

impl Refusal {
    pub(super) const HE_AAC: Self = Self::Unsupported("HE-AAC, like any AAC but AAC-LC,");

    pub(super) fn of_container(error: &Error) -> Self {
        match error {
            Error::Unsupported(what) if what.contains("missing") => Self::Damaged(what),
            Error::Unsupported(what) if what.contains("channels") => Self::Unsupported("its layout of channels"),
            Error::Unsupported(_) => Self::UnknownFormat,
            Error::DecodeError(what) | Error::LimitError(what) => Self::Damaged(what),
            _ => Self::CutOffAtOnce,
        }
    }

    pub(super) fn of_codec(params: &AudioCodecParameters) -> Self {
        Self::Unsupported(match params.codec {
            CODEC_ID_AAC if params.channels.as_ref().is_none_or(|channels| channels.count() > 2) => {
                "AAC with more than two channels, such as 5.1,"
            }
            CODEC_ID_AAC => return Self::HE_AAC,
            CODEC_ID_AC3 | CODEC_ID_EAC3 => "Dolby Digital (AC-3)",
            CODEC_ID_DCA => "DTS",
            _ => "its codec",
        })
    }

    /// The decoder cannot tell an empty or an encrypted file from one that it does not understand.
    pub(super) fn or_plainer(self, path: &Path) -> Self {
        /// What an MP4's index calls encrypted sound: in the standard, in iTunes and in Audible.
        const ENCRYPTED: [&[u8]; 3] = [b"enca", b"drms", b"aavd"];
        let is_encrypted = |bytes: &[u8]| {
            bytes.array_windows::<20>().any(|box_| box_.starts_with(b"stsd") && ENCRYPTED.contains(&&box_[16..]))
        };
        match both_ends(path) {
            Ok(bytes) if bytes.is_empty() => Self::Empty,
            Ok(bytes) if is_encrypted(&bytes) => Self::Protected,
            _ => self,
        }
    }
}

/// An MP4 keeps its index at one end or the other.
fn both_ends(path: &Path) -> io::Result<Vec<u8>> {
    const END: u64 = 2 << 20;
    let (mut file, mut bytes) = (files::open(path).map_err(|error| error.cause)?, Vec::new());
    (&file).take(END).read_to_end(&mut bytes)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(END).max(END)))?;
    file.take(END).read_to_end(&mut bytes)?;
    Ok(bytes)
}
