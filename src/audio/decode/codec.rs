//! Packets to stereo samples. Symphonia decodes all but Opus.

use opus_pure::{MAX_PACKET_SAMPLES, OpusMSDecoder};
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;

use super::Refusal;
use super::downmix::Downmix;
use crate::audio::{RATE, Stereo};

pub(super) struct Codec {
    decoder: Kind,
    interleaved: Vec<f32>,
}

enum Kind {
    Symphonia(Box<dyn AudioDecoder>),
    Opus { decoder: Box<OpusMSDecoder>, downmix: Downmix, delay_left: usize },
}

impl Codec {
    /// `delay` is the encoder's, in samples, if the file states it.
    pub fn new(params: &AudioCodecParameters, delay: Option<u32>) -> Result<Self, Refusal> {
        let decoder = if params.codec == CODEC_ID_OPUS {
            opus(params.extra_data.as_deref().unwrap_or_default(), delay)
        } else {
            // With no stated delay the length is a guess, and trimming to it would lose the end.
            let options = AudioDecoderOptions::default().gapless(delay.is_some());
            symphonia::default::get_codecs().make_audio_decoder(params, &options).ok().map(Kind::Symphonia)
        };
        Ok(Self { decoder: decoder.ok_or_else(|| Refusal::of_codec(params))?, interleaved: Vec::new() })
    }

    /// Adds to `samples` and returns their rate, unless the packet is damaged.
    pub fn decode(&mut self, packet: &Packet, samples: &mut Vec<Stereo>) -> Option<u32> {
        match &mut self.decoder {
            Kind::Symphonia(decoder) => {
                let decoded = decoder.decode(packet).ok()?;
                decoded.copy_to_vec_interleaved(&mut self.interleaved);
                Downmix::of(decoded.spec().channels()).apply(&self.interleaved, samples);
                Some(decoded.spec().rate())
            }
            Kind::Opus { decoder, downmix, delay_left } => {
                let channels = decoder.channels();
                self.interleaved.resize(MAX_PACKET_SAMPLES * channels, 0.0);
                let count = decoder.decode(&packet.data, MAX_PACKET_SAMPLES, &mut self.interleaved).ok()?;
                let start = count.min(*delay_left);
                let end = count.saturating_sub(packet.trim_end.get() as usize).max(start);
                *delay_left -= start;
                downmix.apply(&self.interleaved[start * channels..end * channels], samples);
                Some(RATE)
            }
        }
    }
}

/// `head` is the identification header of RFC 7845.
fn opus(head: &[u8], delay: Option<u32>) -> Option<Kind> {
    let [version, channels, skip_0, skip_1, _, _, _, _, gain_0, gain_1, family] = *head.get(8..)?.first_chunk()?;
    // MP4 keeps the same fields as version 0, with the high byte first.
    let number = if version == 0 { i16::from_be_bytes } else { i16::from_le_bytes };
    let mut decoder = OpusMSDecoder::new(RATE as i32, channels.into(), family).ok()?;
    decoder.streams_mut().iter_mut().for_each(|stream| stream.gain_q8 = number([gain_0, gain_1]).into());
    let delay_left = delay.map_or(number([skip_0, skip_1]).cast_unsigned().into(), |delay| delay as usize);
    Some(Kind::Opus { decoder: Box::new(decoder), downmix: Downmix::of_opus(channels.into()), delay_left })
}
