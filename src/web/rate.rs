//! How much each visitor may ask for.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    time::{Duration, Instant},
};

/// A visitor may use this much of their allowance ahead of time, so a page and its pictures load at once.
const BURST: Duration = Duration::from_secs(30);
const MOST_VISITORS: usize = 50_000;

/// An IPv4 address, or the IPv6 network of one subscriber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Visitor(IpAddr);

impl From<IpAddr> for Visitor {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub struct Rates {
    cost: Duration,
    /// When each visitor's requests so far will have been paid for.
    paid_at: HashMap<Visitor, Instant>,
}

impl Rates {
    pub fn per_minute(requests: u32) -> Self {
        Self { cost: Duration::from_secs(60) / requests, paid_at: HashMap::new() }
    }

    /// Counts a request, unless it is one too many.
    pub fn admit(&mut self, visitor: Visitor, now: Instant) -> bool {
        if self.paid_at.len() >= MOST_VISITORS {
            // Those who owe little are forgotten first, so a crowd of addresses neither fills memory nor locks anyone out.
            self.paid_at.retain(|_, paid_at| *paid_at > now + BURST / 2);
            if self.paid_at.len() >= MOST_VISITORS / 2 {
                self.paid_at.clear();
            }
        }
        let paid_at = self.paid_at.entry(visitor).or_insert(now);
        let next = now.max(*paid_at) + self.cost;
        let is_allowed = next <= now + BURST;
        if is_allowed {
            *paid_at = next;
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn visitor(address: &str) -> Visitor {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn a_visitor_gets_half_a_minutes_requests_at_once_and_then_the_rate() {
        let (mut rates, start) = (Rates::per_minute(60), Instant::now());
        let mut admitted = |address, seconds| {
            (0..100).filter(|_| rates.admit(visitor(address), start + Duration::from_secs(seconds))).count()
        };
        assert_eq!([admitted("192.0.2.1", 0), admitted("192.0.2.1", 5), admitted("192.0.2.2", 5)], [30, 5, 30]);
    }

    #[test]
    fn one_subscribers_addresses_are_one_visitor() {
        assert_eq!(visitor("2001:db8:0:1::1"), visitor("2001:db8:0:1:ffff::2"));
        assert_ne!(visitor("2001:db8:0:1::1"), visitor("2001:db8:0:2::1"));
        assert_eq!(visitor("::ffff:192.0.2.1"), visitor("192.0.2.1"));
    }
}
