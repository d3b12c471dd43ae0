//! Vector and bit instructions, chosen at run time.

/// Runs `work` compiled for the best instructions this processor has. Only code inlined into `work` gains, so mark the
/// closure and whatever is hot beneath it `#[inline(always)]`.
#[inline(always)]
#[allow(unsafe_code)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(tier) = *x86::TIER {
        // SAFETY: `TIER` names a tier only if the processor reported every feature that its function enables.
        return unsafe {
            match tier {
                x86::Tier::Avx512 => x86::avx512(work),
                x86::Tier::Avx2 => x86::avx2(work),
            }
        };
    }
    portable(work)
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::{is_x86_feature_detected as has, sync::LazyLock};

    #[derive(Clone, Copy)]
    pub enum Tier {
        Avx2,
        Avx512,
    }

    pub static TIER: LazyLock<Option<Tier>> = LazyLock::new(|| {
        let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
        avx2.then(|| if has!("avx512bw") && has!("avx512vl") { Tier::Avx512 } else { Tier::Avx2 })
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512bw,avx512vl")]
    pub fn avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
