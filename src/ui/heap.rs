//! Each edit on a long song makes and frees many megabytes in short-lived threads. Left to itself, glibc keeps them in
//! every thread's arena, which comes to over 100 MB.

const TRIM_EVERY_SECS: f64 = 2.0;

pub fn give_back_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only sets two limits of the allocator, before any other thread has started.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

/// Gives back the free pages among the small blocks.
pub fn trim_now_and_then(ctx: &egui::Context) {
    let (id, period) = (egui::Id::unique("last trim"), (ctx.input(|input| input.time) / TRIM_EVERY_SECS) as u64);
    if ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), period)) != period {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it may be called at any time, and frees nothing that is in use.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}
