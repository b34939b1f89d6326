//! A song's samples, in a file with no name. An hour of them is 1.4 GB, and they go when the last holder does.

use std::fs;
use std::io::{self, BufWriter, Seek, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use positioned_io::{RandomAccessFile, ReadAt, WriteAt};

use super::{RATE, Stereo};

const SAMPLE_BYTES: u64 = size_of::<Stereo>() as u64;

/// One thread adds to it while others read.
pub struct Spool {
    file: RandomAccessFile,
    samples: AtomicU64,
}

impl Spool {
    pub(super) fn new_in(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { file: RandomAccessFile::try_new(tempfile::tempfile_in(folder)?)?, samples: AtomicU64::new(0) })
    }

    pub fn samples(&self) -> u64 {
        self.samples.load(Ordering::Acquire)
    }

    pub(super) fn append(&self, samples: &[Stereo]) -> io::Result<()> {
        (&self.file).write_all_at(self.samples() * SAMPLE_BYTES, bytemuck::cast_slice(samples))?;
        self.samples.fetch_add(samples.len() as u64, Ordering::Release);
        Ok(())
    }

    /// Past the end there is silence.
    pub fn read(&self, start: u64, samples: &mut [Stereo]) -> io::Result<()> {
        let (sound, silence) =
            samples.split_at_mut(self.samples().saturating_sub(start).min(samples.len() as u64) as usize);
        silence.fill([0.0; 2]);
        self.file.read_exact_at(start * SAMPLE_BYTES, bytemuck::cast_slice_mut(sound))
    }

    /// As floats, so that the file gives the very same levels. `go_on` is asked after each second.
    pub fn write_wav(
        &self,
        samples: Range<u64>,
        file: impl Write + Seek,
        mut go_on: impl FnMut(u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let write = || {
            let (mut wav, mut second) = (hound::WavWriter::new(BufWriter::new(file), spec)?, Vec::new());
            for start in samples.clone().step_by(RATE as usize) {
                go_on(start - samples.start)?;
                second.resize((samples.end - start).min(RATE.into()) as usize, [0.0; 2]);
                self.read(start, &mut second)?;
                second.as_flattened().iter().try_for_each(|sample| wav.write_sample(*sample))?;
            }
            wav.finalize()
        };
        write().map_err(|error| match error {
            hound::Error::IoError(error) => error,
            other => io::Error::other(other),
        })
    }
}
